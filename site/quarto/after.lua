-- Runs once Quarto has numbered and written everything, and gives it the site's markup.
local function html(text) return pandoc.RawBlock("html", text) end

-- Quarto has written the callout as a quotation whose first paragraph is the title.
local function finish_callout(box)
  if not box.classes:includes("callout-box") then return nil end
  local written = box.content[1]
  local blocks = written.content[1].content
  local title = pandoc.Plain(blocks:remove(1).content[1].content)
  local body = pandoc.Div(blocks, { class = "callout-text" })
  local collapse, content = box.attributes.collapse, { body }
  if collapse then
    local opening = collapse == "true" and "<details>" or "<details open>"
    content = {
      html(opening .. '<summary class="callout-heading">'), title, html("</summary>"),
      body, html("</details>"),
    }
  elseif not box.attributes.untitled then
    content = { pandoc.Div(title, { class = "callout-heading" }), body }
  end
  return pandoc.Div(content, pandoc.Attr(written.identifier, box.classes, { role = "note" }))
end

-- A wide table scrolls, and the keyboard must be able to reach it.
local function let_scroll(grid)
  local text = pandoc.utils.stringify
  local name = text(grid.caption.long)
  if name == "" and grid.head.rows[1] then
    name = table.concat(grid.head.rows[1].cells:map(function(cell) return text(cell.contents) end), ", ")
  end
  -- In pairs, because Lua gives named keys in a different order on each run.
  local attributes = { { "tabindex", "0" }, { "role", "group" }, { "aria-label", name } }
  return pandoc.Div({ grid }, pandoc.Attr("", { "scroll", "typed" }, attributes))
end

return { { Div = finish_callout, Table = let_scroll } }
