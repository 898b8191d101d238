// The file's name is that of the module which these are imported from.
export declare function time_left(): i64;
export declare function write_log(address: usize, length: i32): void;
export declare function report(evaluation: i32, depth: i32, line: usize, moves: i32): void;
