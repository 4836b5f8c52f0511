// The draft for the customer, with a button that copies it. The text is only ever set as text.
export default function ({ data, parentElement }) {
  const text = parentElement.querySelector("article");
  const button = parentElement.querySelector("button");
  const details = parentElement.querySelector("details");
  if (text.dataset.shown !== data.text) {
    text.dataset.shown = data.text;
    const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
    text.replaceChildren(...data.text.split("\n\n").map(paragraph));
    details.open = data.open;
  }
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(data.text);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages that are neither local nor served over TLS.
      details.open = true;
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
    setTimeout(() => (button.textContent = "Copy draft"), 2000);
  };
}
