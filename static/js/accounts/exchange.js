// Shows on each button what the typed number of acorns would cost and give.
export default function exchange(trades) {
  const field = trades.closest("form").elements.acorns;
  const show = () => {
    if (!field.validity.valid) return;
    for (const amount of trades.querySelectorAll(".amount")) {
      const inAcorns = amount.querySelector('use[href$="#eikels"]');
      amount.lastChild.textContent = field.valueAsNumber * (inAcorns ? 1 : trades.dataset.rate);
    }
  };
  field.addEventListener("input", show);
  show();
}
