/** So that "kakisalmi" finds Käkisalmi, and "armour" finds armor. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("our", "or");
}

/** Whether each of the words is somewhere in the text. */
export function matches(text: string, words: string): boolean {
  const whole = folded(text);
  return folded(words)
    .split(/\s+/)
    .every((word) => whole.includes(word));
}

/** Marks the words wherever they stand in an element, in browsers that can. */
export function highlight(element: Element | null, words: string): void {
  if (!element || !("highlights" in CSS)) return;
  const wanted = words
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word.length > 1);
  const found = new Highlight();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node && wanted.length > 0; node = texts.nextNode()) {
    const text = node.textContent?.toLowerCase() ?? "";
    for (const word of wanted)
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
        found.add(
          new StaticRange({
            startContainer: node,
            startOffset: at,
            endContainer: node,
            endOffset: at + word.length,
          }),
        );
  }
  CSS.highlights.set("found", found);
}
