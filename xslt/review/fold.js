/* exported fold */

/** Text as a filter compares it: what someone would type who lacks the key for a character. */
const fold = (() => {
  const spellings = {
    ss: "ß", ae: "æ", oe: "œ", th: "þ", o: "ø", l: "ł", d: "đð", h: "ħ", i: "ı", t: "ŧ", n: "ŋ",
    σ: "ς", ي: "ىی", ك: "ک", "'": "‘’‚‛′`ʹʻʼʾʿ׳", '"': "“”„‟«»״", "-": "‐‒–—―−־",
  };
  const plain = new Map(Object.entries(spellings).flatMap(
    ([typed, characters]) => [...characters].map((character) => [character, typed])));
  const special = new RegExp(`[${[...plain.keys()].join("")}]`, "gu");
  // Accents and vowel points, invisible characters, and the stroke that stretches Arabic words.
  const unwritten = /[\p{M}\p{Cf}\u0640]/gu;
  return (text) => text.replaceAll("´", "'").normalize("NFKD").toLowerCase()
    .replace(unwritten, "").replace(special, (character) => plain.get(character));
})();
