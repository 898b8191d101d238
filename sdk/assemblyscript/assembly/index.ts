export { Bot, exportBot } from "./guest";
export { Color, Game, Point, opponent } from "./board";
export { Position } from "./position";
export { NO_BANK, NO_EVALUATION, Turn } from "./turn";
