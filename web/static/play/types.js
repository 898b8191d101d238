// What the server sends to the lobby and to a table.

/** @import { Color, Frame, FrameUpdate, LegalMoves } from "../shared/board/types.js" */
/** @import { PageUpdate } from "../shared/live/types.js" */

/**
 * @typedef {object} TableGame
 * @property {number} game
 * @property {number} step A move names the game and step that it is for, and so counts only once.
 * @property {[string, Color][]} start
 * @property {Frame[]} frames
 * @property {string[]} winning_line
 * @property {string | null} hint
 */

/** @typedef {TableGame & LegalMoves} TablePosition */

/**
 * @typedef {object} Cues
 * @property {string} headline
 * @property {boolean} may_place
 * @property {boolean} is_due
 * @property {boolean} is_asked
 * @property {boolean} is_playing
 * @property {boolean} has_stake
 * @property {boolean} seeks_opponent
 */

/** @typedef {{id: number, author_id: number, author: string, text: string, created_at: string}} ChatLine */

/**
 * @typedef {object} ChatUpdate
 * @property {number[]} ids All the lines to show.
 * @property {ChatLine[]} lines Those that the page lacks.
 * @property {number[] | null} blocked The users whom the reader has blocked, if that has changed.
 */

/** @typedef {PageUpdate & {chat?: ChatUpdate, position?: FrameUpdate<TablePosition>, cues?: Cues}} RoomUpdate */

export {};
