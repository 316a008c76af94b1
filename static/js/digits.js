const MARK = (0.5).toLocaleString(document.documentElement.lang)[1];

// A number, or its text, with the reader's decimal mark.
export const localDigits = (number) => String(number).replace(".", MARK);
