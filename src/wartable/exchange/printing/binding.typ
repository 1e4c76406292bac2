// Binds the sheets of several PDFs into one.
#let deck = json(bytes(sys.inputs.deck))
#set document(title: deck.title)

#for (file, sheets) in deck.runs {
  for sheet in range(sheets) { page(paper: deck.paper, margin: 0pt, image(file, page: sheet + 1, width: 100%)) }
}
