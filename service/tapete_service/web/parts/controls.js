import { html, useId, useLayoutEffect, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { closeDialog, dismissDialog, state } from "../core/store.js";
import "../spanish/dialogs.js";

/** While a request is under way it ignores taps. It is not `disabled`, which would drop the keyboard's focus. */
export function Button({ onClick, kind = "", cost, children, ...rest }) {
  return html`
    <button type="button" class="button ${kind}" aria-disabled=${state.busy} ...${rest}
      onClick=${(event) => (state.busy ? event.preventDefault() : onClick?.())}>
      <span>${children}</span>${cost && html` <small>${cost}</small>`}
    </button>
  `;
}

export function Panel({ title, kind = "", tools, children }) {
  const id = useId();
  return html`
    <section class="panel ${kind}" aria-labelledby=${id}>
      <div class="panel-head"><h2 id=${id}>${title}</h2>${tools}</div>
      ${children}
    </section>
  `;
}

export function ProblemText({ problem }) {
  return problem.code === "unreachable" ? t("The server does not answer. Check the log before you try again.") : problem.message;
}

function Leaving() {
  const stay = useRef();
  useLayoutEffect(() => stay.current.focus(), []);
  return html`
    <div class="dialog-foot leaving" role="alert">
      <p>${t("Close, and lose what you entered?")}</p>
      <button type="button" class="button primary" ref=${stay} onClick=${dismissDialog}>${t("Keep editing")}</button>
      <button type="button" class="button danger" onClick=${closeDialog}>${t("Discard")}</button>
    </div>
  `;
}

/** Closing it asks first if its form was filled in, unless it is `disposable`. */
export function Dialog({ title, footer, onSubmit, disposable = !onSubmit, children }) {
  const [box, id] = [useRef(), useId()];
  useLayoutEffect(() => {
    const dialog = box.current;
    // A browser closes a dialog at the second Back in a row, whatever the page says.
    dialog.onclose = () => dialog.showModal();
    dialog.showModal();
    return () => {
      dialog.onclose = null;
      dialog.close();
    };
  }, []);
  const submit = (event) => {
    event.preventDefault();
    if (!state.busy) onSubmit?.();
  };
  const dismiss = (event) => {
    event.preventDefault();
    dismissDialog();
  };
  const edited = () => {
    state.dialog.edited = !disposable;
  };
  return html`
    <dialog ref=${box} aria-labelledby=${id} onCancel=${dismiss}>
      <form onSubmit=${submit} onInput=${edited}>
        <div class="dialog-head">
          <h2 id=${id}>${title}</h2>
          <button type="button" class="icon" aria-label=${t("Close")} onClick=${dismissDialog}>×</button>
        </div>
        <div class="dialog-body">${children}</div>
        ${state.problem && html`<p class="problem" role="alert"><${ProblemText} problem=${state.problem} /></p>`}
        ${state.waiting && html`<p class="waiting" role="status">${t("Waiting for the server…")}</p>`}
        ${state.dialog?.leaving ? html`<${Leaving} />` : footer && html`<div class="dialog-foot">${footer}</div>`}
      </form>
    </dialog>
  `;
}
