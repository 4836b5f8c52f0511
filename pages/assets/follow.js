// Streamlit follows a chat only while it is scrolled to its end. A new message has to come into view anyway.
export default function ({ data }) {
  const page = document.querySelector('[data-testid="stAppScrollToBottomContainer"]');
  if (page && page.dataset.turn !== String(data.turn)) {
    page.dataset.turn = data.turn;
    const toEnd = () => (page.scrollTop = page.scrollHeight);
    toEnd();
    setTimeout(toEnd, 250); // the draft and the suggestions are laid out a moment later
  }
}
