// All that is loaded only for those who study.

export { Leaderboard } from "../screens/leaderboard.js";
export { Profile } from "../screens/profile.js";
export { AnalysisBoard } from "./board/screen.js";
export { MyGames, PlayerGames } from "./games/screen.js";
export { Puzzles } from "./puzzles/screen.js";
export { Comparison } from "./replay/comparison.js";
export { ReplayScreen, ReviewScreen } from "./replay/screen.js";

const SHEETS = ["spread", "frame", "replay", "analysis", "puzzles", "games"];

/** @param {string} name */
const loadSheet = (name) =>
  new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `/css/study/${name}.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

export const styled = Promise.all(SHEETS.map(loadSheet));
