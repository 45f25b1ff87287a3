/** The package yaml writes " at line 2, column 3", and js-yaml " (2:3)". An excerpt of the file follows on further lines. */
const writtenPosition = / (?:at line |\()(\d+)(?:, column |:)(\d+)[):]?$/m;

/** What a reason quotes of the file: the rest after "token: ", an alias in quotes, a !tag, or an escape. */
const quotedSource = /(?<=\S): .*| ".*"| !\S+| \\.*/g;

/**
 * Rewords a YAML library's error as its reason and position, since the text at fault may be a secret. The library's
 * error is not kept as a cause, which a log would print too.
 */
export function yamlError(layer: string, error: unknown, known?: [line: number, column: number]): SyntaxError {
  const message = error instanceof Error ? error.message : String(error);
  const [firstLine = ""] = message.split(/[\r\n]/);
  const reason = firstLine.replace(writtenPosition, "").replace(quotedSource, "");
  const [line, column] = known ?? writtenPosition.exec(message)?.slice(1) ?? [];
  const position = line === undefined ? "" : ` at line ${line}, column ${column}`;
  return new SyntaxError(`${layer}: ${reason}${position}`);
}
