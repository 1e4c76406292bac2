// A war's chronicle. Everything shown comes from `book` as strings, which Typst never reads as markup.
#let book = json(bytes(sys.inputs.deck))

#let ink = rgb("#26221c")
#let muted = rgb("#5c5447")
#let gold = rgb("#8a6a1c")
#let hue(number) = (rgb("#1f568c"), rgb("#9a3b14"), rgb("#2c6a3f"), gold).at(calc.rem(number, 4))

#set document(title: book.title)
#set page(paper: book.paper, margin: (x: 24mm, y: 26mm))
#set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, number-type: "old-style")
#set par(leading: .55em)
// A word too long for a line may break anywhere.
#show regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{19,}"): word => word.text.clusters().join(sym.zws)
#show heading: set text(size: 21pt, weight: "regular")
#show heading: set block(above: 3mm, below: 4mm)

#let kicker(words) = text(size: 8.5pt, tracking: .14em, fill: gold, number-type: "lining", upper(words))
#let emblem(name, colour, size) = image(
  bytes(book.emblems.at(name, default: book.emblems.infantry).replace("currentColor", colour.to-hex())),
  format: "svg", width: size,
)
#let flourish = {
  let stroke = line(length: 22mm, stroke: .5pt + gold)
  grid(columns: 3, gutter: 3mm, align: horizon, stroke, rotate(45deg, square(size: 1.6mm, fill: gold)), stroke)
}
#let chapter-head(when, title, verdict) = block(width: 100%, above: 14mm, below: 6mm, sticky: true, breakable: false, {
  set align(center)
  kicker(when)
  heading(title)
  if verdict != "" { block(width: 80%, below: 4mm, text(size: 12pt, style: "italic", verdict)) }
  flourish
})

#let roll(army) = {
  let colour = hue(army.hue)
  block(width: 100%, stroke: (bottom: .8pt + colour), inset: (bottom: 2mm), below: 2.5mm, sticky: true,
    text(size: 13pt, weight: "bold", fill: colour, army.army))
  if army.summary != "" { block(below: 3mm, text(style: "italic", army.summary)) }
  for entry in army.entries {
    let name = text(weight: "bold", entry.name)
    let words = text(fill: muted, entry.words)
    block(spacing: 2.6mm, breakable: false, if entry.emblem == "" { par(hanging-indent: 4mm)[#name #h(.3em) #words] } else {
      grid(columns: (7mm, 1fr), gutter: 2.5mm, emblem(entry.emblem, colour, 7mm), [#name \ #words])
    })
  }
}

#page(margin: 14mm, rect(width: 100%, height: 100%, stroke: 1.4pt + gold, inset: 2mm,
  rect(width: 100%, height: 100%, stroke: .4pt + gold, inset: 18mm, align(center, {
    v(2fr)
    emblem("leader", gold, 26mm)
    v(8mm)
    par(leading: .4em, text(size: 36pt, book.title))
    v(2mm)
    text(size: 14pt, style: "italic", fill: muted, book.subtitle)
    v(10mm)
    flourish
    v(10mm)
    for (number, army) in book.armies.enumerate() { block(spacing: 5mm, text(size: 15pt, fill: hue(number), smallcaps(army))) }
    v(3fr)
    for warning in book.warnings { text(size: 8pt, warning) }
  })),
))

#set page(footer: context align(center, text(size: 9pt, fill: muted)[#smallcaps(book.title) · #counter(page).display()]))
#for chapter in book.chapters {
  let whole = {
    chapter-head(chapter.when, chapter.title, chapter.verdict)
    grid(columns: (1fr, 1fr), gutter: 8mm, ..chapter.rolls.map(roll))
  }
  // A short chapter is kept on one page.
  block(above: 14mm, breakable: chapter.rolls.map(army => army.entries.len()).sum(default: 0) > 14, whole)
}

#pagebreak(weak: true)
#chapter-head("Week by week", "The ledger", "")
#set text(size: 9.5pt, number-type: "lining")
#table(
  columns: (auto, 30mm, 1fr, auto), align: (right, left, left, right), inset: (x: 2mm, y: 1.7mm),
  stroke: (_, row) => (bottom: if row == 0 { .6pt + gold } else { .3pt + rgb("#ddd5c4") }),
  table.header(..("Week", "Army", "What happened", book.currency).map(kicker)),
  ..book.ledger.map(((week, army, words, amount)) => (
    text(fill: muted, week),
    if army != "" { text(fill: hue(book.armies.position(name => name == army)), army) },
    text(weight: if army == "" { "bold" } else { "regular" }, words),
    amount,
  )).flatten(),
)
