"""Reading an open page: its words, and what axe finds in it."""

UNFOLD = "document.querySelectorAll('details.fold, .more-detail').forEach(fold => fold.open = true)"
ALL_WORDS = """() => {
  const body = document.body.cloneNode(true);
  const namesAndCode = 'code, script, .math, .diagram svg, [lang=en], .board a';
  body.querySelectorAll(namesAndCode).forEach(node => node.remove());
  const labels = [...body.querySelectorAll('[aria-label], [placeholder]')]
    .map(node => node.ariaLabel ?? node.placeholder);
  const tooltips = [...document.querySelectorAll('.js-plotly-plot')]
    .flatMap(chart => chart.data.flatMap(trace => [trace.hovertemplate, trace.text].flat()));
  const plain = tooltips.join(' ').replace(/%\\{.*?\\}|<.*?>/g, ' ');
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode.data);
  return [document.title, ...texts, ...labels, plain].join(' ').replace(/https?:\\S+|<.*?>/g, '');
}"""


def serious_findings(page, axe):
    # Thousands of rows alike tell axe nothing more, and take it minutes.
    page.evaluate("document.querySelectorAll('tr:nth-child(n+30)').forEach(row => row.remove())")
    page.add_script_tag(path=axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    return [(one["id"], one["nodes"][0]["html"]) for one in serious]


def wait_for_controls(page):
    """A quiet network does not mean that a slow machine has run the scripts."""
    page.wait_for_function("""Object.entries({
      '.masthead [role=search], .hero [role=search]': '[role=combobox]',
      'th[data-sort]': 'th[data-sort] button',
    }).every(([where, done]) => !document.querySelector(where) || document.querySelector(done))""")
