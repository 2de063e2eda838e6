// The students' page. Work stays in the browser, and leaves it only as an answer file.

/** @import { Paper } from "./sheet.js" */
/** @import { Work } from "./work.js" */
import { find } from "../../lib/dom.js";
import { WorkSlot } from "../../lib/store.js";
import { downloadAnswers, openPaper, Sheet, showError, showFault } from "./sheet.js";
import { blankWork, readWork, withAnswers } from "./work.js";

const form = find("#who", HTMLFormElement);
const [name, student] = ["#name", "#student"].map((id) => find(id, HTMLInputElement));
const sitter = find("#sitter", HTMLElement);
const next = find("#next", HTMLElement);

/** @param {Work} work */
const whose = (work) => `${work.name} (${work.student})`;

/** @param {Work} work */
function showNextStep({ isSaved }) {
  next.className = isSaved === false ? "notice" : "";
  if (isSaved === null) next.textContent = "Save the file, and upload it where your course asks.";
  else if (isSaved) next.textContent = "Saved. It is not handed in until you upload the file.";
  else next.textContent = "You have made changes since you saved. Save and upload the file again.";
}

/** @param {Paper} paper */
async function sit(paper) {
  const count = paper.questions.length;
  const slot = new WorkSlot(`paper.${paper.id}`, 1, {
    read: (stored) => readWork(stored, count),
    describe: (work) =>
      work.student
        ? { page: paper.link, kind: "Answers", title: `${paper.title}: ${whose(work)}` }
        : null,
    identity: (work) => [work.student, work.name, work.answers],
  });
  let work = slot.load() ?? blankWork(count);
  /** @type {{student: string, questions: object[]}} */
  let shown = { student: "", questions: [] };
  const sheet = new Sheet(paper, (index, answers) => keep(withAnswers(work, index, answers)));

  /** @param {Work} edited */
  function keep(edited) {
    work = edited;
    slot.save(work);
    showNextStep(work);
  }

  /** @param {object[]} questions */
  function showQuestions(questions) {
    shown = { student: work.student, questions };
    sheet.show(questions, work.answers);
  }

  async function show() {
    showFault("");
    form.hidden = !!work.student;
    sitter.hidden = !work.student;
    [name.value, student.value] = [work.name, work.student];
    find("bdi", HTMLElement, sitter).textContent = whose(work);
    showNextStep(work);
    if (shown.student === work.student) return sheet.fill(work.answers);
    // Nothing may be typed into one student's questions and kept as another's.
    shown = { student: "", questions: [] };
    sheet.show([], []);
    const questions = work.student && (await sheet.questionsOf(work.student).catch(showError));
    if (questions) showQuestions(questions);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const who = { student: student.value.trim(), name: name.value.trim() };
    const questions = await sheet.questionsOf(who.student).catch(showError);
    if (!questions) return;
    const isSame = (/** @type {number} */ index) =>
      who.student === work.student ||
      JSON.stringify(questions[index]) === JSON.stringify(shown.questions[index]);
    const answers = work.answers.map((written, index) => (isSame(index) ? written : {}));
    const losesSome = JSON.stringify(answers) !== JSON.stringify(work.answers);
    work = { ...who, answers, isSaved: work.isSaved && false };
    if (losesSome) slot.replace(work);
    else slot.save(work);
    showQuestions(questions);
    await show();
    if (losesSome) showFault("This number has other questions. Your answers are under Set aside.");
    else sheet.focus();
  });
  find("#correct", HTMLElement).addEventListener("click", () => {
    [form.hidden, sitter.hidden] = [false, true];
    name.focus();
  });
  find("#another", HTMLElement).addEventListener("click", async () => {
    work = blankWork(count);
    slot.replace(work);
    await show();
    name.focus();
  });
  find("#save", HTMLElement).addEventListener("click", () => {
    downloadAnswers(paper, work);
    keep({ ...work, isSaved: true });
  });
  slot.onChange((changed) => {
    work = changed;
    show();
  });
  await show();
}

// Followed, this link would take the paper out of the address, and a reload would lose it.
find(".skip-link", HTMLElement).addEventListener("click", (event) => {
  event.preventDefault();
  const main = find("#main", HTMLElement);
  main.tabIndex = -1;
  main.focus();
});
addEventListener("hashchange", () => location.reload());
openPaper().then(sit, showError);
