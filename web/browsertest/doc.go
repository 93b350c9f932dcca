// Package browsertest holds the tests that drive the pages in Chromium, and one
// that does in Firefox. They need the browsers on the PATH, and "npm ci" for
// axe-core.
package browsertest
