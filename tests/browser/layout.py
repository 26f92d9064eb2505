"""What a reader would see to be wrong with a page's tables and figures, as lists of faults."""

SCROLLING_TABLES = """article => [...article.querySelectorAll("table")].flatMap((table) => {
    const boxes = [table];
    while (boxes.at(-1) !== article) boxes.push(boxes.at(-1).parentElement);
    const scrolling = boxes.filter((box) => getComputedStyle(box).overflowX === "auto");
    const hidden = Math.max(...scrolling.map((box) => box.scrollWidth - box.clientWidth));
    const headings = [...table.rows[0].cells].map((entry) => entry.textContent).join(" | ");
    return hidden > 0 ? [`${hidden} px too wide: ${headings}`] : [];
})"""
SPOILT_LABELS = """block => [...block.querySelectorAll(".drawing svg")].flatMap((svg) => {
    const labels = [...svg.querySelectorAll("text")]
        .filter((text) => text.textContent.trim() && getComputedStyle(text).opacity !== "0")
        .map((text) => ({ words: text.textContent, box: text.getBoundingClientRect() }));
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    // Labels side by side need a gap, to be read as two. A box is taller than its letters, so rows may touch.
    const collide = (a, b) => shared(a, b, "left", "right") > -3 && shared(a, b, "top", "bottom") > 4;
    return labels.flatMap(({ words, box }, at) => [
        ...(box.left < 0 || box.right > innerWidth || words.endsWith("…") ? [`cut off: ${words}`] : []),
        ...labels.slice(0, at).filter((other) => collide(box, other.box))
            .map((other) => `${other.words} runs into ${words}`),
    ]);
})"""


def scrolling_tables(page):
    return page.locator("article").evaluate(SCROLLING_TABLES)


def spoilt_labels(block):
    return block.evaluate(SPOILT_LABELS)
