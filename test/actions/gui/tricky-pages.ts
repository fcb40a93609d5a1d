// Pages on which a click easily lands on the wrong thing. Each control tells the title what it hears.
import fc from "fast-check";

export const script = `<style>
  body { margin: 4px; font: 14px sans-serif }
  .outer { display: grid; place-items: center; width: 260px; margin: 4px; border: 1px solid }
  .late { display: none } .outer:hover .late { display: block }
</style><script>
  document.title = "";
  function wire(element, name) {
    for (const type of ["mousedown", "click"]) {
      element.addEventListener(type, (event) => {
        event.stopPropagation();
        event.preventDefault();
        document.title += " " + type + ":" + (name.call ? name() : name);
      });
    }
    return element;
  }
  function make(html, name) {
    const element = document.createRange().createContextualFragment(html).firstChild;
    return name ? wire(element, name) : element;
  }
  function shadowed(mode, name) {
    const host = make("<span>Delete</span>");
    host.attachShadow({ mode }).append(make("<button><slot></slot></button>", name));
    return host;
  }
</script>`;

/** Expressions that make an inner control called `name`. */
export const inners = {
  button: `make("<button>Delete</button>", name)`,
  link: `make("<a href=#x>Delete</a>", name)`,
  tabindex: `make("<span tabindex=0>Delete</span>", name)`,
  menuitem: `make("<div role=menuitem>Delete</div>", name)`,
  listener: `make("<span>Delete</span>", name)`,
  icon: `make('<svg width=30 height=20><rect width=30 height=20 /></svg>', name)`,
  "open shadow": `shadowed("open", name)`,
  "closed shadow": `shadowed("closed", name)`,
};

/** Statements that bring `inner` into, or over, `outer`. */
const cover = `inner.style.cssText = "position: fixed; z-index: 9; display: block; width: 80px; height: 30px; left: " + (event.x - 20) + "px; top: " + (event.y - 10) + "px"`;
export const arrivals = {
  "at once": `outer.append(inner)`,
  "by :hover": `inner.classList.add("late"); outer.append(inner)`,
  "on entering": `outer.onmouseenter = () => outer.append(inner)`,
  "a moment after entering": `outer.onmouseenter = () => setTimeout(() => outer.append(inner), delay)`,
  "under the pointer": `outer.addEventListener("mousemove", (event) => setTimeout(() => { ${cover}; document.body.append(inner) }, delay))`,
  "during the press": `outer.addEventListener("pointerdown", (event) => { ${cover}; document.body.append(inner) })`,
  "pushing it away": `outer.onmouseenter = () => setTimeout(() => { inner.style.cssText = "display: block; width: 260px; height: 70px"; outer.before(inner) }, delay)`,
};

const outers = [
  "div onclick=''",
  "div role=button",
  "div role=treeitem",
  "div tabindex=0",
  "div style='cursor: pointer'",
];

export function card({ outer = outers[0], inner, arrival, height = 50, delay = 0 }, label) {
  return `<script>{
    const [name, delay] = ["Delete in ${label}", ${delay}];
    const outer = make("<${outer} class=outer aria-label=${label}></div>", "${label}");
    outer.style.height = "${height}px";
    const inner = ${inners[inner]};
    document.documentElement.lastChild.append(outer);
    ${arrivals[arrival]};
  }</script>`;
}

const rowForms = {
  table: ["table", "<tr><td><span>WHO</span><td><button>Edit</button><button>Remove</button></tr>"],
  cards: ["div", "<div><a href=#>WHO</a><div><i>active</i> <button>Remove</button></div></div>"],
};
/** Statements after which Ann's button is where Bob's was. */
export const shifts = {
  "a new row": `list.prepend(row("New"))`,
  "reused rows": `["New", "Ann", "Bob"].forEach((who, at) => (list.children[at].querySelector("span, a").firstChild.data = who))`,
};

/** Ann, Bob and Cat, each with a Remove button. `shift()` moves them down. */
export function list({ form, shift, onHover = false }) {
  const [tag, html] = rowForms[form];
  return `<${tag} id=list style="font-family: monospace"></${tag}><script>
    function row(who) {
      const holder = document.createElement("template");
      holder.innerHTML = "${html}".replace("WHO", who);
      const made = holder.content.firstChild;
      wire([...made.querySelectorAll("button")].at(-1), () => made.querySelector("span, a").innerText);
      return made;
    }
    list.append(...["Ann", "Bob", "Cat"].map(row));
    const shift = () => { ${shifts[shift]} };
    if (${onHover}) list.addEventListener("mousemove", shift, { once: true });
  </script>`;
}

const oneOf = (table) => fc.constantFrom(...Object.keys(table));
const anyCard = fc.record({
  outer: fc.constantFrom(...outers),
  inner: oneOf(inners),
  arrival: oneOf(arrivals),
  height: fc.integer({ min: 24, max: 70 }),
  delay: fc.nat(40),
});

/** A page, the element to click, and what that element calls itself. */
export const anyCase = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(fc.tuple(anyCard, anyCard, anyCard), fc.nat(2)).map(([cards, at]) => ({
      body: cards.map((made, index) => card(made, `Card${index}`)).join(""),
      aim: [`Card${at}`],
      hears: `Card${at}`,
    })),
  },
  {
    weight: 1,
    arbitrary: fc
      .record({ form: oneOf(rowForms), shift: oneOf(shifts), onHover: fc.boolean() })
      .map((made) => ({ body: list(made), aim: ["Remove", 1], hears: "Bob" })),
  },
);
