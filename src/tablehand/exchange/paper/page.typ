// Every string comes from `data` and is shown as text. None is evaluated.
#let data = json(bytes(sys.inputs.data))
#let doc = data.document
#let small = doc.kind == "cards"
#let (ink, tint) = (
  red: ("#8c2a1c", "#f8eeea"),
  blue: ("#1f4e79", "#ebf1f7"),
  green: ("#2c5e3f", "#ecf4ee"),
).at(doc.ink).map(rgb)
#let faint = rgb("#5f5b56")
#let rule = 0.5pt + rgb("#c4c0ba")
#let side = if small { 10mm } else { 15mm }
#let foot = 14mm
#let pencil = 5.6mm

#set document(title: doc.title)
#set page(
  paper: (a4: "a4", letter: "us-letter").at(data.paper),
  margin: (x: 13mm, top: 12mm, bottom: foot),
  footer: text(7pt, faint, doc.credit),
)
#set text(font: "Libertinus Serif", size: if small { 9pt } else { 10pt }, fill: rgb("#1d1b19"))
#set par(leading: 0.5em, spacing: 0.7em)
#set block(spacing: 0pt)

// A word wider than its column would otherwise run off the page.
#show regex("[\\p{Latin}\\p{Cyrillic}\\p{Greek}0-9]{24,}"): word => word.text.clusters().map(box).join()

#let capitals(size, words) = text(size, ink, weight: "bold", tracking: 0.08em, upper(words))
#let caption(words) = text(if small { 7.5pt } else { 9pt }, weight: "bold", words)

#let value-box(one) = {
  let outline = data.outlines.at(str(one.die), default: none)
  let size = side * if one.value.clusters().len() > 3 { 0.25 } else { 0.38 }
  let value = align(center + horizon, text(size, weight: "bold", one.value))
  if outline == none {
    layout(room => rect(
      width: calc.min(room.width, side * 1.4), height: side, inset: 0pt,
      radius: 1.5mm, stroke: 0.9pt + ink, value,
    ))
  } else {
    let corners = outline.map(corner => corner.map(n => side * n / 100))
    box(width: side, height: side, {
      place(top + left, polygon(fill: tint, stroke: (paint: ink, thickness: 0.9pt, join: "round"), ..corners))
      place(center + horizon, dy: side * ("4": 0.14, "12": 0.04).at(str(one.die), default: 0), value)
    })
  }
}

#let boxes(part) = grid(
  columns: (1fr,) * part.boxes.len(), column-gutter: 1mm, align: center,
  ..part.boxes.map(one => block(breakable: false, stack(
    spacing: 1.2mm, value-box(one), caption(one.label),
    ..if one.note != "" { (text(7.5pt, faint, one.note),) },
  ))),
)

#let rows(part) = {
  let count = part.columns.len()
  let cell(at, words) = if at == 0 { words } else {
    stack(h(7mm), text(weight: if at == 1 { "bold" } else { "regular" }, words))
  }
  let headed = part.columns.any(column => column != "")
  grid(
    columns: (1fr,) + (auto,) * (count - 1),
    align: (x, _) => if x == 0 { left } else { center },
    inset: (x, _) => (y: 1.15mm, left: if x == 0 { 0pt } else { 3mm }),
    stroke: (_, y) => if y > 0 or not headed { (bottom: rule) },
    ..if headed { part.columns.map(column => grid.cell(inset: (y: 0.4mm), text(7.5pt, faint, column))) },
    ..part.rows.map(row => row.enumerate().map(pair => cell(..pair))).flatten(),
    ..(box(height: pencil - 2.3mm, width: 12mm),) * (part.spare * count),
  )
}

#let mark(words, filled) = box(circle(
  radius: if small { 2.2mm } else { 2.7mm }, inset: 0pt,
  stroke: 0.7pt + ink, fill: if filled { ink },
  place(center + horizon, box(width: 6mm, text(7pt, if filled { white } else { faint }, words))),
))

#let tracks(part) = grid(
  columns: (auto, 1fr), column-gutter: 3mm, row-gutter: 1.3mm, align: horizon,
  ..part.tracks.map(track => (
    caption(track.label),
    par(leading: 1mm, track.marks.enumerate().map(((at, words)) => mark(words, at in track.filled)).join(h(1mm, weak: true))),
  )).flatten(),
)

#let ruled(count) = for _ in range(count) {
  block(width: 100%, height: pencil, stroke: (bottom: rule))
}

#let writing(part) = {
  let hang = if doc.kind == "handout" and part.lines.len() > 1 { 3mm } else { 0mm }
  for (place, words) in part.lines.enumerate() {
    let lead = if part.leads != () { strong(part.leads.at(place) + ":") + " " }
    par(hanging-indent: hang, lead + words)
  }
  ruled(part.spare)
}

#let section(part) = block(width: 100%, above: if small { 2.4mm } else { 4mm }, {
  if small and part.type == "writing" {
    let (first, ..rest) = part.lines
    par(capitals(7pt, part.title) + h(1.5mm) + first)
    for words in rest { par(words) }
  } else {
    if part.title != "" {
      block(
        width: 100%, sticky: true, below: if part.type == "rows" { 0.6mm } else { 1.8mm },
        inset: (bottom: if small { 0pt } else { 1mm }), stroke: if not small { (bottom: 0.7pt + ink) },
        capitals(if small { 7pt } else { 8.5pt }, part.title),
      )
    }
    (boxes: boxes, rows: rows, tracks: tracks, writing: writing).at(part.type)(part)
  }
})

// Typst reads no Base64, but an SVG does.
#let portrait(jpeg) = box(clip: true, radius: 50%, image(width: 15mm, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' width='384' height='384'>"
    + "<image width='384' height='384' href='data:image/jpeg;base64," + jpeg + "'/></svg>",
)))

#let head(sheet) = block(
  width: 100%, inset: (bottom: 2mm), stroke: (bottom: ink + if small { 1pt } else { 1.6pt }),
  {
    if not small {
      block(below: 3.5mm, grid(
        columns: (auto, 1fr), column-gutter: 8mm, align: (left, right),
        capitals(10pt, doc.game), text(faint, doc.campaign),
      ))
    }
    let size = if small { 13pt } else if sheet.name.clusters().len() > 32 { 17pt } else { 26pt }
    let words = {
      if sheet.name == "" { v(7mm) + text(8pt, faint, "Name") } else {
        par(leading: 0.35em, spacing: 2.2mm, text(size, weight: "bold", sheet.name))
      }
      if sheet.subtitle != "" { par(spacing: 2.2mm, text(faint, style: "italic", sheet.subtitle)) }
    }
    if sheet.name in doc.portraits {
      let face = portrait(doc.portraits.at(sheet.name))
      grid(columns: (auto, 1fr), column-gutter: 3mm, align: horizon, face, words)
    } else { words }
  },
)

#let whole(sheet) = {
  head(sheet)
  for band in sheet.bands.filter(band => band.any(column => column != ())) {
    block(above: if small { 2.4mm } else { 4mm }, grid(
      columns: (1fr,) * band.len(), column-gutter: 6mm,
      ..band.map(column => column.map(section).join()),
    ))
  }
}

#if doc.kind == "sheets" {
  // The notes come last, and their ruled lines go on to the foot of the page.
  let rest = context {
    let room = page.height - foot - here().position().y
    place(block(width: 100%, ruled(calc.max(0, int(room / pencil)))))
  }
  doc.sheets.map(sheet => whole(sheet) + rest).join(pagebreak())
} else if doc.kind == "cards" {
  let cut = (paint: rgb("#8d8880"), thickness: 0.6pt, dash: "dashed")
  columns(2, gutter: 4mm, for sheet in doc.sheets {
    layout(room => {
      let card = block.with(width: 100%, inset: 3mm, radius: 2mm, stroke: cut, whole(sheet))
      card(breakable: measure(card(), width: room.width).height > room.height)
    })
    v(4mm, weak: true)
  })
} else {
  for sheet in doc.sheets {
    let body(size) = text(size, sheet.bands.flatten().map(section).join())
    layout(room => {
      let column = (room.width - 7mm) / 2
      let free = room.height - measure(head(sheet), width: room.width).height - 4mm
      // Half of it and some slack, since a column breaks only between lines.
      let tall(size) = measure(body(size), width: column).height / 2 + 12mm
      let fitting = (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt).find(size => tall(size) <= free)
      head(sheet)
      v(4mm)
      if fitting == none { columns(2, gutter: 7mm, body(9pt)) } else {
        block(height: tall(fitting), columns(2, gutter: 7mm, body(fitting)))
      }
    })
  }
}
