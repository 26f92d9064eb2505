#let accent = rgb("#0b5c6b")
#let faint = rgb("#d9d6cb")
#let aside(body) = block(width: 100%, stroke: (left: 1.5pt + accent), inset: (left: 9pt, y: 3pt), body)
#let aside-title(body) = block(sticky: true, body)
#let lesson-map(body) = align(center, block(width: 100%, breakable: false, body))
#let part-label(body) = block(sticky: true, below: 0.7em, text(fill: accent, size: 9pt, smallcaps(body)))
#let horizontalrule = line(length: 100%, stroke: faint)

#set document(title: "$title$", author: "$author$")
#set page(paper: "iso-b5", margin: (x: 21mm, y: 22mm))
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.6em, spacing: 1em)
#set table(stroke: (_, y) => (bottom: 0.4pt + faint), inset: 4pt)
#set figure(numbering: none)

#show link: set text(fill: accent)
#show heading: set par(justify: false)
#show heading: set text(hyphenate: false)
#show heading.where(level: 1): it => page(header: none, footer: none, align(horizon, text(24pt, accent, it.body)))
#show heading.where(level: 2): it => pagebreak(weak: true) + block(below: 1.2em, text(19pt, accent, it.body))
#show heading.where(level: 3): set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 3): set text(13pt)
#show heading.where(level: 4): set block(above: 1.4em, below: 0.8em)
#show raw.where(block: true): set par(justify: false)
#show raw.where(block: true): it => block(
  width: 100%,
  inset: 6pt,
  breakable: it.lines.len() > 14,
  ..if it.lang == "output" { (stroke: (left: 1.5pt + accent, rest: 0.4pt + faint), above: 0.5em) } else { (fill: rgb("#f5f3ed")) },
  text(7.6pt, it),
)
#show quote.where(block: true): it => block(stroke: (left: 1.5pt + faint), inset: (left: 9pt, y: 3pt), it.body)
#show figure.where(kind: table): set block(breakable: true)
#show table: it => layout(size => block(breakable: measure(it, width: size.width).height > 6cm, it))
#show figure.caption: it => block(width: 85%, align(left, text(9pt, it.body)))
#show table: set text(8.8pt)
#show table: set par(justify: false)
#show table.cell.where(y: 0): strong

#page(align(horizon)[
  #text(34pt, accent, weight: "bold")[$title$] \
  #v(2mm)
  #text(15pt)[$subtitle$]
  #v(3cm)
  $author$ \
  $rights$

  Every result in this book was recomputed and checked as it was typeset. The answers to predictions and exercises
  close each lesson. The code that draws the figures is on the course's site, where every cell can be changed and run.
])

#text(19pt, accent, weight: "bold")[Contents]
#show outline.entry.where(level: 1): it => block(above: 1.2em, strong(it))
#outline(title: none, depth: 2)

#set page(numbering: "1", header: context {
  let chapters = query(heading.where(level: 2)).filter(it => it.location().page() <= here().page())
  if chapters.len() > 0 and chapters.last().location().page() < here().page() {
    align(right, text(8.5pt, style: "italic", chapters.last().body))
  }
})

$body$
