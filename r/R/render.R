# Draws the engine's charts in base graphics. It computes nothing, and knows no chart by name.

canvas <- new.env()

# So that a plot added to one of ours takes new colours.
next_series <- function() if (identical(canvas$frame, graphics::par("usr"))) canvas$series else 0

symbols_of <- c(dot = 16, left = utf8ToInt("<"), right = utf8ToInt(">"), none = NA)

line_types <- c("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")

corners <- c(
  "upper right" = "topright",
  "upper left" = "topleft",
  "upper center" = "top",
  "lower right" = "bottomright",
  "lower left" = "bottomleft"
)

# A dot is about 5.4 points across at cex = 1.
look_of <- function(layer, style) {
  if (layer$kind == "note") {
    return(list(col = NA, lty = "blank", lwd = 1, pch = NA, cex = 1))
  }
  look <- list(col = layer$color, lty = layer$dash, lwd = layer$width)
  own <- intersect(names(style), switch(layer$role, law = names(look), interval = "col"))
  look[own] <- style[own]
  if (is.numeric(look$lty)) {
    look$lty <- line_types[look$lty + 1] # a legend cannot mix numbers with names
  }
  look$col <- grDevices::adjustcolor(look$col, layer$opacity)
  c(look, list(pch = symbols_of[[layer$marker]], cex = unclass(layer$size) / 5.4))
}

draw_layer <- function(layer, look) {
  x <- unclass(layer[["x"]])
  y <- unclass(layer[["y"]])
  line <- look[c("col", "lty", "lwd")]
  switch(
    layer$kind,
    line = do.call(graphics::lines, c(list(x, y), line)),
    stems = do.call(graphics::segments, c(list(x, 0, x, y), line)),
    bars = graphics::rect(
      x,
      layer$base,
      layer$right,
      y,
      col = look$col,
      border = if (length(x) <= 120) "white" else NA,
      lwd = 0.6
    ),
    band = graphics::polygon(c(x, rev(x)), c(y, rev(layer$base)), col = look$col, border = NA),
    contours = do.call(
      graphics::contour,
      c(
        list(x, y, matrix(layer$z, length(x)), levels = unclass(layer$levels), add = TRUE),
        list(labels = paste0(" ", texts(layer$level_labels), " "), labcex = 0.7, vfont = NULL),
        line
      )
    )
  )
  if (!is.na(look$pch)) {
    graphics::points(x, y, pch = look$pch, cex = look$cex, col = look$col)
  }
}

draw_legend <- function(panel, looks) {
  labels <- vapply(panel$layers, `[[`, "", "label")
  shown <- nzchar(labels)
  kinds <- vapply(panel$layers[shown], `[[`, "", "kind")
  first <- function(name) unlist(lapply(looks[shown], function(look) look[[name]][1]))
  filled <- kinds %in% c("bars", "band")
  graphics::legend(
    corners[[panel$legend]],
    legend = labels[shown],
    col = first("col"),
    lty = ifelse(kinds %in% c("line", "contours"), first("lty"), "blank"),
    lwd = first("lwd"),
    pch = ifelse(filled, 15, first("pch")),
    pt.cex = ifelse(filled, 1.8, 0.9),
    cex = 0.8,
    box.lty = 0,
    bg = grDevices::adjustcolor("white", 0.7),
    inset = 0.01
  )
}

draw_axis <- function(side, axis, ...) {
  at <- unclass(axis[["ticks"]]) %or% graphics::axTicks(side)
  labels <- texts(axis[["tick_labels"]])
  if (!length(labels)) {
    labels <- format(at, trim = TRUE, scientific = 3)
  }
  graphics::axis(side, at, labels, ...)
}

# Names along the upright axis, as of models, are written across and need a margin to fit.
names_margin <- function(panel) {
  if (nzchar(panel$y$label)) {
    return(NULL)
  }
  widths <- graphics::strwidth(texts(panel$y$tick_labels), "inches", cex = 0.8)
  replace(graphics::par("mai"), 2, min(max(widths) + 0.3, 0.6 * graphics::par("fin")[1]))
}

draw_frame <- function(panel, style) {
  scales <- c(x = panel$x$scale, y = panel$y$scale)
  graphics::plot.new()
  graphics::plot.window(
    panel$x$limits,
    style[["ylim"]] %or% panel$y$limits,
    log = paste(names(scales)[scales == "log"], collapse = ""),
    xaxs = "i",
    yaxs = "i"
  )
  draw_axis(1, panel$x)
  if (nzchar(panel$y$label)) {
    draw_axis(2, panel$y)
  } else {
    draw_axis(2, panel$y, las = 1, cex.axis = 0.8)
  }
  graphics::box(bty = "l")
  graphics::title(
    panel$title,
    xlab = style[["xlab"]] %or% panel$x$label,
    ylab = style[["ylab"]] %or% panel$y$label,
    font.main = 1
  )
  if (!is.null(right <- panel[["right"]])) {
    at <- pretty(graphics::par("usr")[3:4] * right$factor)
    graphics::axis(4, at / right$factor, at, mgp = c(0, 0.1, 0), tcl = -0.2, cex.axis = 0.8)
    graphics::mtext(right$label, 4, 1, cex = 0.8 * graphics::par("cex"))
  }
}

draw_panel <- function(panel, add, style) {
  if (!add) {
    if (!is.null(margins <- names_margin(panel))) {
      before <- graphics::par(mai = margins)
      on.exit(graphics::par(before))
    }
    draw_frame(panel, style)
    canvas$frame <- NULL
  }
  looks <- lapply(panel$layers, look_of, style)
  Map(draw_layer, panel$layers, looks)
  canvas$series <- max(next_series(), unlist(lapply(panel$layers, `[[`, "series")) + 1)
  canvas$frame <- graphics::par("usr")
  if (!add && panel$legend != "none") draw_legend(panel, looks)
}

render <- function(figure, add = FALSE, style = list()) {
  count <- length(figure$panels)
  if (count > 1) {
    if (add) {
      refuse("this plot has ", count, " panels, so it cannot be added to another; choose a kind")
    }
    before <- graphics::par(c("mfrow", "cex", "mar", "mgp", "oma"))
    on.exit(graphics::par(before))
    graphics::par(mfrow = c(ceiling(count / figure$columns), figure$columns))
    graphics::par(mar = c(3.6, 3.6, 2, 2.1), mgp = c(2.2, 0.7, 0))
    graphics::par(oma = c(0, 0, 2 * nzchar(figure$title), 0))
  }
  for (panel in figure$panels) {
    draw_panel(panel, add, style)
  }
  if (nzchar(figure$title)) {
    graphics::title(figure$title, outer = TRUE)
  }
  invisible(figure)
}
