// Small stand-ins for the Wikipedia templates that decide where words are rendered.

const row = (label, name) => `{{#if:{{{${name}|}}}|<tr><th scope="row">${label}</th><td>{{{${name}}}}</td></tr>}}`;

// As on Wikipedia, the rows come in the template's order, not the article's.
const INFOBOX_ROWS = {
  Location: "location",
  "First lit": "first_lit",
  Automated: "automated",
  Construction: "construction",
  Height: "height",
  Markings: "marking",
  Characteristic: "characteristic",
  Range: "range",
  Designer: "engineer",
  Operator: "operator",
};

const CITATION =
  "<cite>{{#if:{{{last|}}}|{{{last}}}, {{{first|}}}|{{{author|}}}}} {{#if:{{{year|{{{date|}}}}}}|({{{year|{{{date}}}}}}).}} " +
  "''{{{title|}}}''. {{{journal|{{{work|}}}}}} {{{publisher|}}}. {{#if:{{{accessdate|}}}|Retrieved {{{accessdate}}}.}}</cite>";

const TEMPLATES = {
  "Infobox lighthouse":
    '<table class="infobox" style="float:right;width:22em;border:1px solid #a2a9b1;margin:0 0 1em 1em">' +
    `<caption>{{{name}}}</caption>${Object.entries(INFOBOX_ROWS)
      .map((entry) => row(...entry))
      .join("")}</table>`,
  "Cite book": CITATION,
  "Cite journal": CITATION,
  "Cite news": CITATION,
  "Cite web": CITATION,
  Reflist: '<div class="reflist">{{#tag:references|{{{refs|}}}|group={{{group|}}}}}</div>',
  "Citation needed": "<sup>&#91;''citation needed''&#93;</sup>",
  "Short description": '<div class="shortdescription" style="display:none">{{{1}}}</div>',
};

/** The templates, as pages for `exportXml`. */
export const templatePages = Object.entries(TEMPLATES).map(([name, text]) => ({
  title: `Template:${name}`,
  namespace: 10,
  revisions: [{ author: "Admin", text }],
}));
