// The browser's history gets one entry for each question, not one for each keystroke.
const READING_TIME = 3000;
let finished = true; // the question in the address is whole, so a change to it begins another
let last = { field: null, value: "" };
let shownAt = 0;

export function noteSubmit() {
  finished = true;
}

// Reading the answer, going back up the form or typing over a field all begin a new question.
export function noteEdit(field) {
  const { value } = field;
  const earlier = last.field?.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_PRECEDING;
  const continued = value.startsWith(last.value) || last.value.startsWith(value);
  const typedOver = field === last.field && field.type !== "range" && !continued;
  finished ||= Boolean(earlier || typedOver || (shownAt && Date.now() - shownAt > READING_TIME));
  last = { field, value };
  shownAt = 0;
}

export function visit(url, leavingAnAnswer) {
  if (new URL(url, location).href === location.href) return;
  history[finished && leavingAnAnswer ? "pushState" : "replaceState"](null, "", url);
  finished = false;
  shownAt = Date.now();
}
