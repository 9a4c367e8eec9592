-- Runs before Quarto writes its own elements. Without Bootstrap it would write a callout as a
-- bare quotation and a margin footnote at the foot, so their options are acted on here.
local words, notes_in_margin = {}, false

local function read_options(meta)
  words = meta["site-words"]
  notes_in_margin = meta["notes-in-margin"]
end

local function mark_callout(callout, node)
  local titled = #quarto.utils.as_inlines(callout.title or {}) > 0
  if not titled then
    callout.title = pandoc.Plain(words["quarto." .. callout.type] or words["quarto.note"])
  end
  local classes = pandoc.List({ "callout-box", "callout-box-" .. callout.type })
  classes:extend(callout.attr.classes)
  if callout.appearance == "simple" then classes:insert("simple") end
  if not callout.icon then classes:insert("no-icon") end
  local plain = callout.appearance == "simple" and callout.attr.identifier == ""
  local options = {
    collapse = callout.collapse and tostring(callout.collapse),
    untitled = (plain and not titled and not callout.collapse) and "true" or nil,
  }
  return pandoc.Div({ node }, pandoc.Attr("", classes, options))
end

local function warn_of_typo(div)
  for _, class in ipairs(div.classes) do
    if class:match("^callout%-") then
      io.stderr:write("WARNING '" .. class .. "' is no kind of callout.\n")
    end
  end
end

local notes = 0

local function move_to_margin(note)
  if not notes_in_margin then return nil end
  notes = notes + 1
  local mark = pandoc.Superscript(tostring(notes))
  local text = pandoc.utils.blocks_to_inlines(note.content, { pandoc.LineBreak() })
  local aside = pandoc.Inlines({ mark, pandoc.Space() }) .. text
  return { mark, pandoc.Span(aside, { class = "column-margin", role = "note" }) }
end

local function title_references(document)
  local cites, placed = document.meta.nocite ~= nil, false
  document:walk({
    Cite = function() cites = true end,
    Div = function(div) placed = placed or div.identifier == "refs" end,
  })
  local shown = document.blocks:filter(function(block)
    return block.t ~= "RawBlock" and not (block.t == "Div" and block.classes:includes("hidden"))
  end)
  local titled = #shown > 0 and shown[#shown].t == "Header"
  if cites and not (placed or titled or document.meta["suppress-bibliography"]) then
    local attributes = pandoc.Attr("references", { "unnumbered" })
    document.blocks:insert(pandoc.Header(2, words["quarto.references"], attributes))
    return document
  end
end

return {
  { Meta = read_options },
  { Div = warn_of_typo },
  { Callout = mark_callout, Note = move_to_margin, Pandoc = title_references },
}
