import {
  type AddBookParams,
  type AddBookRequest,
  type Book,
  BookBinding,
  type ListBooksParams,
  type Problem,
  parseAddBookResponse,
  parseListBooksResponse,
  parseProblem,
} from "./api/index.js";

declare const process: { env: { LIBRARY_URL?: string } };

const base = process.env.LIBRARY_URL ?? "http://localhost:8080";

type Answer<T> = { value: T } | { problem: Problem };

/** Reads a response. A body that breaks the description makes its parser throw. */
async function read<T>(response: Response, parse: (text: string) => T): Promise<Answer<T>> {
  if (response.ok) return { value: parse(await response.text()) };
  if (response.status === 400) return { problem: parseProblem(await response.text()) };
  throw new Error(`${response.url} answered ${response.status}`);
}

function booksOn(shelf: string): URL {
  return new URL(`/shelves/${encodeURIComponent(shelf)}/books`, base);
}

async function listBooks({ shelf, limit }: ListBooksParams): Promise<Answer<Book[]>> {
  const url = booksOn(shelf);
  if (limit !== undefined) url.searchParams.set("limit", String(limit));
  return read(await fetch(url), parseListBooksResponse);
}

async function addBook({ shelf }: AddBookParams, book: AddBookRequest): Promise<Answer<Book>> {
  const response = await fetch(booksOn(shelf), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(book),
  });
  return read(response, parseAddBookResponse);
}

function show<T>(answer: Answer<T>): void {
  if ("value" in answer) {
    console.log(JSON.stringify(answer.value));
    return;
  }
  console.log(answer.problem.title);
  for (const fault of answer.problem.faults ?? []) console.log(`  ${fault.pointer}: ${fault.message}`);
}

show(await listBooks({ shelf: "A1" }));
show(await addBook({ shelf: "A1" }, { title: "Tides", binding: BookBinding.Paperback, due: null }));
show(await addBook({ shelf: "A1" }, { title: "Knots", binding: BookBinding.Hardcover, due: "2027-01-15" }));
show(await listBooks({ shelf: "A1", limit: 1 }));

// These have the right types, and yet break the description. The server says how.
show(await addBook({ shelf: "A1" }, { title: "", binding: BookBinding.Paperback, due: "2027-02-30" }));
show(await listBooks({ shelf: "attic", limit: 500 }));
