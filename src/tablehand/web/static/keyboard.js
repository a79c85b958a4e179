// The GM's shortcuts. A [data-key] element is pressed, or focused, by its key.

function shortcutTarget(key) {
  const rows = [...document.querySelectorAll("button.who")];
  const picked = rows.findIndex((row) => row.ariaPressed === "true");
  return { j: rows[picked + 1], k: rows[picked - 1] }[key] ?? document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing && event.key === "Escape") typing.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const target = shortcutTarget(event.key);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("input")) target.focus();
  else target.click();
});
