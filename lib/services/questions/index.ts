export { askQuestion } from "./ask-question";
export { listQuestions } from "./list-questions";
export { keepFinding, listConcessions } from "./concessions";
