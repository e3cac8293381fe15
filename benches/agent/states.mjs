// The apps, and the steps that take each from one measured state to the next. Those under /node_modules are pages of
// the packages themselves. Those under /pages only start a library with some data.

const ADMIN = "/node_modules/startbootstrap-sb-admin-2";
const click = (role, name) => (page) => page.getByRole(role, { name }).first().click();
const shows = (selector) => (page) => page.locator(selector).first().waitFor();

export const APPS = {
  "SB Admin": {
    path: `${ADMIN}/index.html`,
    states: {
      dashboard: shows("#content"),
      "account menu": (page) => page.click("#userDropdown"),
      "logout dialog": click("link", "Logout"),
    },
  },
  "SB Admin tables": {
    path: `${ADMIN}/tables.html`,
    states: { table: shows("#dataTable_filter"), filtered: (page) => page.fill("#dataTable_filter input", "Tokyo") },
  },
  "SB Admin register": { path: `${ADMIN}/register.html`, states: { form: shows("form") } },
  TodoMVC: {
    path: "/node_modules/todomvc/examples/backbone/index.html",
    states: {
      "three items": async (page) => {
        for (const item of ["Book the ferry", "Buy rope", "Mend the net"]) {
          await page.fill("#new-todo", item);
          await page.press("#new-todo", "Enter");
        }
      },
      "one done": (page) => page.locator(".toggle").first().click(),
    },
  },
  "Swagger UI": {
    path: "/pages/swagger.html",
    states: {
      operations: shows(".opblock"),
      "try it out": async (page) => {
        await page.locator(".opblock-summary-control").first().click();
        await click("button", "Try it out")(page);
      },
      "authorize dialog": click("button", /^Authorize/),
    },
  },
  "JSON Editor": {
    path: "/pages/jsoneditor.html",
    states: {
      tree: shows(".jsoneditor-tree"),
      "context menu": (page) => page.locator(".jsoneditor-contextmenu-button").nth(1).click(),
    },
  },
  Quill: { path: "/pages/quill.html", states: { editor: shows(".ql-toolbar") } },
  "AG Grid": {
    path: "/pages/grid.html",
    states: { grid: shows(".ag-row"), "row selected": (page) => page.locator(".ag-row input").first().click() },
  },
  FullCalendar: { path: "/pages/calendar.html", states: { month: shows(".fc-event") } },
  Shoelace: {
    path: "/pages/shoelace.html",
    states: {
      settings: shows("sl-input input"),
      "open select": (page) => page.click("sl-select"),
      dialog: async (page) => {
        await page.keyboard.press("Escape");
        await click("button", "Delete project")(page);
      },
    },
  },
  "Element Plus": {
    path: "/pages/element.html",
    states: {
      admin: shows(".el-table__row"),
      "form errors": click("button", "Save"),
      "message box": click("button", "Remove"),
    },
  },
  "Material UI": {
    path: "/pages/mui.html",
    states: {
      form: shows("input"),
      autocomplete: (page) => page.getByRole("combobox", { name: "Port" }).fill("Port"),
      dialog: async (page) => {
        await page.keyboard.press("Escape");
        await click("button", "Book")(page);
      },
    },
  },
  "jQuery UI": {
    path: "/pages/jquery.html",
    states: { widgets: shows(".ui-tabs"), "date picker": (page) => page.click("#day") },
  },
  "Card and SweetAlert": {
    path: "/pages/card.html",
    states: {
      "card typed": async (page) => {
        await page.locator("[name=number]").pressSequentially("4242424242424242");
        await page.locator("[name=cvc]").pressSequentially("083");
      },
      alert: click("button", "Pay"),
    },
  },
};
