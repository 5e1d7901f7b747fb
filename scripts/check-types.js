// `tsc --checkJs` for the files that Biome checks. The tsc command would also report on all that they import.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import ts from "typescript";

const FOR_BROWSERS = /^(service\/tapete_service\/web|clients\/typescript\/src)\//;

/** @type {ts.FormatDiagnosticsHost} */
const PRINTING = { getCanonicalFileName: (name) => name, getCurrentDirectory: process.cwd, getNewLine: () => "\n" };

/** Untracked files count, so that a new one is checked before it is added. */
function checkedFiles() {
  const { includes } = ts.readConfigFile("biome.jsonc", ts.sys.readFile).config.files;
  return execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { encoding: "utf8" })
    .split("\0")
    .filter((file) => /\.([cm]?[jt]s|[jt]sx)$/.test(file) && !includes.includes(`!${file}`) && existsSync(file));
}

/**
 * @param {string} configFile
 * @param {string[]} files
 */
function problemsIn(configFile, files) {
  if (files.length === 0) return [];
  const { config, error } = ts.readConfigFile(configFile, ts.sys.readFile);
  if (error) return [error];
  const { options, errors } = ts.parseJsonConfigFileContent({ ...config, files }, ts.sys, process.cwd());
  const program = ts.createProgram(files, options);
  return [...errors, ...files.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)))];
}

const files = checkedFiles();
const ofThePage = files.filter((file) => FOR_BROWSERS.test(file));
const others = files.filter((file) => !FOR_BROWSERS.test(file));
const problems = [...problemsIn("tsconfig.page.json", ofThePage), ...problemsIn("tsconfig.json", others)];

process.stderr.write(ts.formatDiagnostics(ts.sortAndDeduplicateDiagnostics(problems), PRINTING));
console.log(`Type-checked ${files.length} file(s), with ${problems.length} error(s).`);
process.exitCode = problems.length ? 1 : 0;
