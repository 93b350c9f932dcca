// Package browsertest holds the tests that drive the pages in Chromium. They
// need chromium or Chrome on the PATH, and "npm ci" for axe-core.
package browsertest
