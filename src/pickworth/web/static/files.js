// What leaves or enters the page: pictures, links and a draft order.
const SHARPNESS = 3;

export function report(message) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = message;
  if (message) trouble.scrollIntoView({ block: "nearest" });
}

export async function savePicture(source) {
  try {
    const response = await fetch(source);
    if (!response.ok) throw new Error(await response.text());
    const image = Object.assign(new Image(), { src: URL.createObjectURL(await response.blob()) });
    await image.decode();
    const canvas = new OffscreenCanvas(SHARPNESS * image.width, SHARPNESS * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    const href = URL.createObjectURL(await canvas.convertToBlob());
    Object.assign(document.createElement("a"), { href, download: "verdict.png" }).click();
  } catch (error) {
    report(`The picture could not be saved. ${error.message}`);
  }
}

export async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(location.href);
    document.getElementById("spoken").textContent = button.textContent = "Copied";
  } catch {
    prompt("Copy this link", location.href);
  }
}

// The server turns any file into a few lines of text, which the address can then hold.
export async function uploadOrder(chooser, field, season) {
  const [body] = chooser.files;
  if (!body) return false;
  let message = "The file could not be sent. It may hold at most 2 MB.";
  try {
    const url = `order?${new URLSearchParams({ season })}`;
    const response = await fetch(url, { method: "POST", body });
    const text = await response.text();
    if (response.ok) return Boolean((field.value = text));
    if (response.status === 400) message = text;
  } catch {
    // the message above stands
  } finally {
    chooser.value = "";
  }
  field.ariaInvalid = "true";
  document.getElementById("order-error").textContent = message;
  return false;
}
