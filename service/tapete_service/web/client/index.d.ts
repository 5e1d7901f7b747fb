// The server answers for this folder with the files of clients/typescript/src. This tells the type checker so.
export * from "../../../../clients/typescript/src/index.js";
