// "Set as a question", in the Share panel: the tree and its options, for Practice or for Teach.

/** @import { Studio } from "./studio.js" */
import { siteUrl } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { describeQuestion, queryOf, suitedKind } from "../../lib/question_link.js";
import { suited } from "../../lib/suited_options.js";

/** @param {Studio} studio */
export function attachSetQuestion(studio) {
  const panel = find("#set-question", HTMLDetailsElement);
  const kind = find("#question-kind", HTMLSelectElement);
  const vary = find("#question-vary", HTMLInputElement);
  let isKindChosen = false;

  function refresh() {
    const { work, shown, refusal } = studio;
    panel.hidden = Boolean(refusal) || !shown;
    if (panel.hidden || !shown) return;
    const { tree, ...set } = suited({ ...work.inherited, ...work.chosen, tree: work.text });
    const own = describeQuestion(tree, shown.reply.options, set);
    if (!isKindChosen) kind.value = suitedKind(own, "x" in set);
    const query = queryOf({ kind: kind.value, ...own, vary: vary.checked || null });
    for (const link of panel.querySelectorAll("a")) {
      link.href = siteUrl(`${link.dataset.page}${query}`);
    }
  }

  kind.addEventListener("change", () => {
    isKindChosen = true;
  });
  panel.addEventListener("change", refresh);
  studio.addEventListener("change", refresh);
  find("#share", HTMLElement).addEventListener("toggle", refresh);
}
