// Cards for the table. Everything shown comes from `deck` as strings, which Typst never reads as markup.
#let deck = json(bytes(sys.inputs.deck))

// Two columns that fit both A4 and Letter, so that a card is the same size on either.
#let sheet = (width: 186mm, height: 252mm)
#let card-width = sheet.width / 2
#let margin = 2.6mm // between the cut and the frame
#let ink = rgb("#26221c")
#let muted = rgb("#5c5447")
#let hues = (rgb("#1f568c"), rgb("#9a3b14"))

#set document(title: deck.title)
#set text(font: "Libertinus Serif", size: 9pt, fill: ink)
#set par(leading: .5em, spacing: 0pt)
#set block(spacing: 0pt)
// A word too long for a line may break anywhere.
#show regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{19,}"): word => (
  word.text.clusters().chunks(3).map(part => box(part.join())).join()
)

#let small-label(words, fill: muted) = text(size: 6.6pt, tracking: .04em, fill: fill, upper(words))

#let drawing(card, colour, size) = {
  let svg = deck.emblems.at(card.emblem, default: deck.emblems.infantry).replace("currentColor", colour.to-hex())
  image(bytes(svg), format: "svg", width: size)
}

#let portrait(file, size, radius) = box(
  fill: white, stroke: .7pt + white, radius: radius, clip: true, image(file, width: size, height: size, fit: "cover"),
)

// A unit's picture takes the place of its emblem, and those of its first two characters go on the right.
#let head(card, pictures, hue) = block(width: 100%, fill: hue, inset: (x: 2.8mm, y: 2.4mm), {
  set text(fill: white)
  let own = pictures.at(card.name, default: none)
  let emblem = if own != none { portrait(own, 17mm, 1.4mm) } else { box(fill: white, radius: 50%, inset: 1.7mm, drawing(card, hue, 7.2mm)) }
  let faces = pictures.pairs().filter(((who, _)) => who != card.name).map(((_, file)) => portrait(file, 10.6mm, 50%))
  let faces = faces.slice(0, calc.min(faces.len(), 2))
  let title = layout(room => {
    set par(leading: .35em)
    let name(words, size) = text(size: size, weight: "bold", words)
    let size = if card.name.clusters().len() > 26 { 11.5pt } else { 14.5pt }
    let widest = calc.max(..card.name.split().map(word => measure(name(word, size)).width), room.width)
    block(name(card.name, calc.max(size * (room.width / widest) * .99, 8.5pt)))
    block(above: 1.7mm, text(size: 8.8pt, style: "italic", card.kind))
  })
  grid(columns: (auto, 1fr) + (auto,) * faces.len(), column-gutter: 2.6mm, align: left + horizon, emblem, title, ..faces)
})

// Rows of equal length, as long as the widest number and its label allow.
#let stats(pairs, hue, main) = layout(room => {
  let value(words) = text(size: if main { 13pt } else { 10pt } * if words.len() > 9 { .8 } else { 1 }, weight: "bold", words)
  let widths = pairs.map(((name, words)) => calc.max(measure(small-label(name)).width, measure(value(words)).width))
  let needed(count) = calc.max(..widths.chunks(count).map(row => row.sum() + row.len() * 2.6mm))
  let counts = range(1, pairs.len() + 1).map(rows => calc.ceil(pairs.len() / rows))
  let count = counts.find(count => count == 1 or (count <= 7 and needed(count) <= room.width))
  let row(cells) = {
    let spare = (room.width - cells.map(cell => cell.last()).sum()) / cells.len()
    let even = cells.all(cell => cell.last() + 2mm <= room.width / cells.len())
    grid(
      columns: cells.map(cell => if even { 1fr } else { cell.last() + spare }),
      align: center + bottom,
      inset: (y: if main { 1.5mm } else { 1.1mm }),
      fill: if main { hue.lighten(91%) },
      stroke: (x, _) => if x > 0 { (left: if main { 1pt + white } else { .4pt + hue.lighten(65%) }) },
      ..cells.map((((name, words), _)) => stack(spacing: 1.3mm, small-label(name), value(words)))
    )
  }
  stack(spacing: 1pt, ..pairs.zip(widths).chunks(count).map(row))
})

#let part(block-data, hue, main) = {
  if block-data.heading != "" {
    block(above: 2.6mm, width: 100%, inset: (bottom: 1.1mm), stroke: (bottom: .6pt + hue), {
      text(weight: "bold", size: 9.5pt, fill: hue, block-data.heading)
    })
  }
  if block-data.stats.len() > 0 { block(above: if main { 2.2mm } else { 1mm }, stats(block-data.stats, hue, main)) }
  for (name, words) in block-data.entries {
    let lead = if name == "" or words == "" or name.last() in ".:!?" { name } else { name + "." }
    block(above: 1.9mm, par(hanging-indent: 2.5mm, [#text(weight: "bold", lead) #words]))
  }
}

// A side has a shape as well as a hue, for printers without colour.
#let foot(printed, hue) = block(width: 100%, inset: (x: 2.8mm, y: 1.8mm), stroke: (top: .4pt + hue.lighten(55%)), {
  set text(size: 8.3pt)
  let mark = if printed.side == 0 { rotate(45deg, square(size: 1.6mm, fill: hue)) } else { circle(radius: 1mm, fill: hue) }
  let army = text(fill: hue, weight: "bold", printed.army)
  grid(columns: (auto, 1fr, auto), column-gutter: 1.6mm, align: left + horizon, mark, army, printed.card.price)
})

#let face(printed, width, spare) = {
  let hue = hues.at(printed.side)
  block(width: width, stroke: .9pt + hue, radius: 1.8mm, clip: true, breakable: false, {
    head(printed.card, printed.pictures, hue)
    block(width: 100%, inset: (x: 2.8mm, bottom: 2.6mm), {
      block(height: 0pt)
      for (place, block-data) in printed.card.blocks.enumerate() { part(block-data, hue, place == 0) }
    })
    if spare > 0pt {
      // The emblem fills the room that a short card has left.
      block(width: 100%, height: spare, if spare > 17mm {
        place(center + horizon, dy: -1mm, drawing(printed.card, hue.lighten(88%), calc.min(spare - 4mm, 44mm)))
      })
    }
    foot(printed, hue)
  })
}

#let inner-width = card-width - 2 * margin
#let natural(printed, zoom) = measure(face(printed, inner-width / zoom, 0pt)).height * zoom + 2 * margin

// A card that is too full is set smaller until all of it fits.
#let fitted(printed, height, zoom) = {
  while natural(printed, zoom) > height { zoom *= if zoom > .75 { .96 } else { .8 } }
  let drawn = face(printed, inner-width / zoom, (height - natural(printed, zoom)) / zoom)
  place(dx: margin, dy: margin, scale(zoom * 100%, origin: top + left, reflow: true, drawn))
}

#let cut-marks(rows) = {
  let (gap, length, stroke) = (1.5mm, 4.5mm, .35pt + black)
  for column in range(3) {
    for y in (-gap - length, sheet.height + gap) {
      place(dx: column * card-width, dy: y, line(angle: 90deg, length: length, stroke: stroke))
    }
  }
  for row in range(rows + 1) {
    for x in (-gap - length, sheet.width + gap) {
      place(dx: x, dy: row * sheet.height / rows, line(length: length, stroke: stroke))
    }
  }
}

#let sheets() = {
  let fits(printed, rows) = (1, .82).any(zoom => natural(printed, zoom) <= sheet.height / rows)
  // The deck is all of one size, but for any card that needs the height of a page.
  let usual = deck.cards.filter(printed => fits(printed, 2))
  let tall = deck.cards.filter(printed => not fits(printed, 2))
  for (cards, rows) in ((usual, (4, 3, 2).find(rows => usual.all(printed => fits(printed, rows)))), (tall, 1)) {
    let height = sheet.height / rows
    let zoom = if rows == 2 { 1.12 } else { 1 }
    for cards in cards.chunks(2 * rows) {
      page(paper: deck.paper, margin: 0pt, place(center + horizon, block(..sheet, {
        set align(top + left)
        [#metadata(none) <sheet>]
        cut-marks(rows)
        for warning in deck.warnings {
          place(dx: margin, dy: -6mm, block(width: inner-width, text(size: 6.5pt, fill: muted, warning)))
        }
        for (number, printed) in cards.enumerate() {
          let corner = (dx: calc.rem(number, 2) * card-width, dy: calc.quo(number, 2) * height)
          place(..corner, block(width: card-width, height: height, fitted(printed, height, zoom)))
        }
      })))
    }
  }
}

#context if deck.paper != none {
  sheets()
} else {
  let printed = deck.cards.first()
  let height = calc.min(natural(printed, 1) + 1pt, 2 * sheet.height)
  page(width: card-width, height: height, margin: 0pt, fitted(printed, height, 1))
}
