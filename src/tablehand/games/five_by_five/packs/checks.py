"""The NPC templates in force: ours, with a campaign's packs over them."""

from tablehand.core.rules.packs import lay_over, within
from tablehand.games.five_by_five.model.character import Pack, Template
from tablehand.games.five_by_five.sheet.editing import from_template

TEMPLATES: dict[str, Template] = {
    "peon": {"max_wounds": 1, "Attack": "No"},
    "mook": {"max_wounds": 2, "Attack": "Jo", "weapon": 1},
    "rival": {
        "max_wounds": 4,
        "Attack": "Ex",
        "Defend": "Jo",
        "Resist": "Jo",
        "weapon": 2,
        "armor": 1,
    },
    "boss": {
        "max_wounds": 8,
        "Attack": "Gr",
        "Defend": "Ad",
        "Resist": "Ex",
        "weapon": 3,
        "armor": 2,
    },
}


def stack(packs: tuple[Pack, ...]) -> dict[str, Template]:
    templates = dict(TEMPLATES)
    for pack in packs:
        for name, template in pack.npcs.items():
            with within(f"npcs.{name}"):
                from_template(name, template)
            lay_over(templates, name, template)
    return templates
