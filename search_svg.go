package main

import (
	"bufio"
	"fmt"
	"iter"
	"math"
	"math/cmplx"
	"strings"
)

// The picture of -svg: the graph of all states, and how each search crossed it.

// The most states for which there is a picture, for which it gives the step at
// which each was expanded, and for which it gives their positions too.
const (
	maxDrawnStates    = 4096
	maxNumberedStates = 256
	maxNamedStates    = 27
)

// A Panel records how one search crossed the graph. States go by their number.
type Panel struct {
	SearchResult
	order   []int64 // in which a state was expanded, from 1
	reached []bool
}

func NewPanel(p Puzzle) *Panel {
	states := countStates(p.Pegs(), p.Disks())
	panel := &Panel{
		SearchResult: SearchResult{SearchRequest: SearchRequest{Puzzle: p}},
		order:        make([]int64, states),
		reached:      make([]bool, states),
	}
	panel.reached[p.Start.Layout().number(p.Pegs())] = true
	return panel
}

func (p *Panel) Record(v *Visit) {
	if !v.Goal {
		p.order[v.Layout.number(p.Pegs())] = v.Number
	}
	for successor := range v.Successors {
		p.reached[successor.Layout.number(p.Pegs())] = true
	}
}

// Sizes are in pixels. The picture brings its own white ground, so it looks the
// same on any page, and its marks differ in shape or lightness, not only in hue.
const (
	panelWidth  = 720.0
	graphWidth  = 600.0
	graphTop    = 200.0
	leastWidth  = 900.0
	ink         = "#1b2430"
	faintInk    = "#55606e"
	edgeColour  = "#b4bcc7"
	pathColour  = "#d55e00"
	frontColour = "#ffc933"
)

// shades run from the first state expanded to the last.
var shades = [][3]float64{{0xbf, 0xe8, 0xd8}, {0x41, 0xb0, 0xc4}, {0x22, 0x5e, 0xa8}, {0x0c, 0x18, 0x50}}

func shade(fraction float64) string {
	at := fraction * float64(len(shades)-1)
	i := min(int(at), len(shades)-2)
	colour := "#"
	for c, low := range shades[i] {
		colour += fmt.Sprintf("%02x", int(low+(shades[i+1][c]-low)*(at-float64(i))+0.001))
	}
	return colour
}

// A graph is a puzzle's states laid out in the plane, as complex numbers.
type graph struct {
	Puzzle
	boards []*Board
	points []complex128
	height float64
	radius float64 // of a state's mark
}

// placeState puts a state in the unit polygon. The largest disk picks a corner,
// where a smaller polygon holds the other disks. Each polygon is the mirror
// image of the one around it, so that the states between which a disk can move
// face each other.
func placeState(b *Board, shrink float64) (point complex128) {
	pegs := b.Pegs()
	sign := 1
	turn := 0
	scale := 1.0
	for disk := b.Disks(); disk > 0; disk-- {
		corner := sign*b.PegOf(disk) + turn
		// The first peg is at the bottom left and the last at the bottom right.
		point += cmplx.Rect(scale, math.Pi/2+math.Pi*float64(2*corner+1)/float64(pegs))
		sign = -sign
		turn = 2*corner - turn
		scale *= shrink
	}
	return point
}

// numberedLayout undoes Layout.number.
func numberedLayout(number, pegs, disks int) Layout {
	layout := make(Layout, disks)
	for i := range layout {
		layout[i] = uint8(number % pegs)
		number /= pegs
	}
	return layout
}

func newGraph(p Puzzle) *graph {
	g := &graph{Puzzle: p}
	// At this ratio the polygons just touch. Only triangles read well like that.
	shrink := 0.5
	if p.Pegs() > 3 {
		reach := 1.0
		for k := 1; k <= p.Pegs()/4; k++ {
			reach += math.Cos(2 * math.Pi * float64(k) / float64(p.Pegs()))
		}
		shrink = 0.86 / (2 * reach)
	}
	var halfWidth, top, bottom float64
	for number := range int(countStates(p.Pegs(), p.Disks())) {
		b := NewBoard(p.Pegs(), numberedLayout(number, p.Pegs(), p.Disks()))
		point := placeState(b, shrink)
		g.boards = append(g.boards, b)
		g.points = append(g.points, point)
		halfWidth = max(halfWidth, real(point))
		top = min(top, imag(point))
		bottom = max(bottom, imag(point))
	}
	scale := graphWidth / 2 / max(halfWidth, 0.5)
	for i, point := range g.points {
		g.points[i] = complex(panelWidth/2+real(point)*scale, graphTop+(imag(point)-top)*scale)
	}
	g.height, g.radius = (bottom-top)*scale, 19
	if len(g.points) > 1 {
		g.radius = min(g.radius, 0.4*cmplx.Abs(g.points[1]-g.points[0]))
	}
	return g
}

func (g *graph) point(b *Board) complex128 { return g.points[b.Layout().number(g.Pegs())] }

func xy(point complex128) string { return fmt.Sprintf("%.1f,%.1f", real(point), imag(point)) }

// edges returns path data with a line for every legal move.
func (g *graph) edges() string {
	var path strings.Builder
	for i, b := range g.boards {
		for _, m := range b.LegalMoves() {
			if m.From < m.To {
				path.WriteString("M" + xy(g.points[i]) + "L" + xy(g.point(b.After(m))))
			}
		}
	}
	return path.String()
}

// writeSVG draws the panels two to a row. All its text is the program's own.
func writeSVG(out *bufio.Writer, p Puzzle, panels []*Panel) {
	g := newGraph(p)
	columns := min(len(panels), 2)
	panelHeight := graphTop + g.height + 90
	used := panelWidth * float64(columns)
	width := max(used, leastWidth)
	zoom := math.Sqrt(float64(columns)) // a wide picture is shown smaller, so its captions are larger
	height := panelHeight*float64((len(panels)+1)/2) + 75*zoom
	title := fmt.Sprintf("%s on %d pegs: %s", plural(p.Disks(), "disk"), p.Pegs(), plural(len(g.points), "state"))
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" `+
		`font-family="Helvetica, Arial, sans-serif" fill="%s" text-anchor="middle">
<title>%s</title>
<rect width="100%%" height="100%%" rx="14" fill="#fff" stroke="%s"/>
`, width, height, ink, title, edgeColour)
	fmt.Fprintf(out, `<linearGradient id="order">`)
	for i := range shades {
		at := float64(i) / float64(len(shades)-1)
		fmt.Fprintf(out, `<stop offset="%.2f" stop-color="%s"/>`, at, shade(at))
	}
	fmt.Fprintln(out, `</linearGradient>`)
	edges := g.edges()
	for i, panel := range panels {
		fmt.Fprintf(out, `<g transform="translate(%.0f %.0f)">`+"\n",
			(width-used)/2+panelWidth*float64(i%2), panelHeight*float64(i/2))
		g.writePanel(out, panel, edges)
		fmt.Fprintln(out, `</g>`)
	}
	fmt.Fprintf(out, `<g transform="translate(%.0f %.0f) scale(%.2f)" font-size="17">`+"\n",
		width/2, height-28*zoom, zoom)
	writeText(out, complex(0, -32), `fill="`+faintInk+`"`, title+", a line for each legal move"+g.numbersMean())
	writeLegend(out)
	fmt.Fprintln(out, "</g>\n</svg>")
}

func writeText(out *bufio.Writer, at complex128, attributes, text string) {
	fmt.Fprintf(out, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", real(at), imag(at), attributes, text)
}

func writeDot(out *bufio.Writer, at complex128, radius float64, fill, tip string) {
	fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%.2f" fill="%s"><title>%s</title></circle>`+"\n",
		real(at), imag(at), radius, fill, tip)
}

func writeDiamond(out *bufio.Writer, at complex128, radius float64, tip string) {
	fmt.Fprintf(out, `<path d="M%sm0,-%.2[2]fl%.2[2]f,%.2[2]f -%.2[2]f,%.2[2]f -%.2[2]f,-%.2[2]fz" `+
		`fill="%s" stroke="%s" stroke-width="%.2f"><title>%s</title></path>`+"\n",
		xy(at), radius, frontColour, ink, radius/7, tip)
}

func writeSolutionLine(out *bufio.Writer, points string, width float64) {
	fmt.Fprintf(out, `<polyline points="%s" fill="none" stroke="%s" stroke-width="%.1f" `+
		`stroke-linejoin="round" stroke-linecap="round"/>`+"\n",
		points, pathColour, width)
}

func (g *graph) writePanel(out *bufio.Writer, p *Panel, edges string) {
	name := capitalised(p.Algo.Title)
	if h := p.heuristic(); h != nil {
		name += " (" + h.Name + " score)"
	}
	writeText(out, complex(panelWidth/2, 58), `font-size="38" font-weight="bold"`, name)
	writeText(out, complex(panelWidth/2, 96), `font-size="26"`, p.headline())
	writeText(out, complex(panelWidth/2, 128), `font-size="22" fill="`+faintInk+`"`,
		fmt.Sprintf("%d expanded, %s, largest frontier %d",
			p.Expanded, plural(p.Backtracks, "backtrack"), p.MaxFrontier))

	// More pegs bring many long lines, which must not drown the states.
	fmt.Fprintf(out, `<path d="%s" fill="none" stroke="%s" stroke-width="%.2f"/>`+"\n",
		edges, edgeColour, max(0.1, g.radius/float64(2*g.Pegs())))
	if p.Err == nil {
		g.writeSolution(out, p.Moves)
	}
	for i, b := range g.boards {
		switch order := p.order[i]; {
		case order > 0:
			writeDot(out, g.points[i], g.radius, shade(p.lateness(order)), fmt.Sprintf("%v (step %d)", b, order))
		case p.Err == nil && b.Equal(p.Goal):
			writeDot(out, g.points[i], g.radius, pathColour, b.String())
		case p.reached[i]:
			writeDiamond(out, g.points[i], max(min(g.radius*1.1, 15), 2.5), b.String()+" (frontier)")
		default:
			writeDot(out, g.points[i], min(g.radius*0.5, 7), edgeColour, b.String())
		}
	}
	g.writeLabels(out, p)
	g.writeLandmark(out, p.Start, "start")
	if !p.Goal.Equal(p.Start) {
		g.writeLandmark(out, p.Goal, "goal")
	}
}

func (g *graph) numbersMean() string {
	if len(g.boards) > maxNumberedStates {
		return ""
	}
	return "; a number is the step that expanded a state"
}

// writeLabels writes what there is room for: the step in each expanded state, and
// the position under every state.
func (g *graph) writeLabels(out *bufio.Writer, p *Panel) {
	for i, b := range g.boards {
		if order := p.order[i]; order > 0 && len(g.boards) <= maxNumberedStates {
			step, colour := fmt.Sprint(order), ink
			if p.lateness(order) > 0.45 {
				colour = "#fff"
			}
			size := g.radius * min(1.2, 2.9/float64(len(step)))
			writeText(out, g.points[i]+complex(0, 0.35*size),
				fmt.Sprintf(`font-size="%.1f" font-weight="bold" fill="%s" pointer-events="none"`, size, colour), step)
		}
		if len(g.boards) <= maxNamedStates {
			writeHaloedText(out, g.points[i]+complex(0, g.radius+22), `font-size="17"`, b.String())
		}
	}
}

// lateness is 0 for the first state expanded and 1 for the last.
func (p *Panel) lateness(order int64) float64 {
	return float64(order-1) / float64(max(p.Expanded-1, 1))
}

// writeHaloedText keeps a text legible where it crosses lines.
func writeHaloedText(out *bufio.Writer, at complex128, attributes, text string) {
	writeText(out, at, attributes+` pointer-events="none" stroke="#fff" stroke-width="6" stroke-linejoin="round"`, text)
	writeText(out, at, attributes+` pointer-events="none"`, text)
}

// writeSolution draws a line, and a rim around each state that it stops at.
func (g *graph) writeSolution(out *bufio.Writer, moves iter.Seq[Move]) {
	b, points := g.Start.Clone(), []string{xy(g.point(g.Start))}
	for m := range moves {
		b.mustApply(m)
		at := g.point(b)
		points = append(points, xy(at))
		fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s"/>`+"\n",
			real(at), imag(at), g.radius*1.1+1.5, pathColour)
	}
	writeSolutionLine(out, strings.Join(points, " "), min(g.radius*0.6, 7)+1.5)
}

// writeLandmark rings a state and names it, on the side away from the middle.
func (g *graph) writeLandmark(out *bufio.Writer, b *Board, name string) {
	at, ring := g.point(b), g.radius+6
	fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="none" stroke="%s" stroke-width="2.5"/>`+"\n",
		real(at), imag(at), ring, ink)
	offset := ring + 26
	if len(g.boards) <= maxNamedStates {
		offset += 18 // below the position
	}
	if imag(at) < graphTop+g.height/2 {
		offset = -ring - 9
	}
	writeHaloedText(out, at+complex(0, offset), `font-size="24" font-weight="bold"`, name)
}

// writeLegend centres the legend on the origin.
func writeLegend(out *bufio.Writer) {
	label := func(x float64, text string) { writeText(out, complex(x, 6), `text-anchor="start"`, text) }
	writeText(out, complex(-262, 6), `text-anchor="end"`, "expanded first")
	fmt.Fprintln(out, `<rect x="-254" y="-8" width="120" height="16" rx="8" fill="url(#order)"/>`)
	label(-126, "last")
	writeDiamond(out, -50, 10, "frontier")
	label(-32, "frontier")
	writeDot(out, 70, 5, edgeColour, "not reached")
	label(84, "not reached")
	writeSolutionLine(out, "220,0 260,0", 7)
	label(272, "solution")
}
