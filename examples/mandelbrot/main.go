// Mandelbrot draws the Mandelbrot set as a PNG picture. It computes the shades with a
// Go loop and with the kernel that mthgen has made of Shade, whose loop ends at another time for each pixel.
//
//	go run ./examples/mandelbrot -o mandelbrot.png
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"

	"github.com/mthintrin/mthintrin/examples/internal/race"
	"github.com/mthintrin/mthintrin/mth"
)

//go:generate go tool mthgen

// Shade returns 0 for a point in the set, and for others a number that grows smoothly
// with the steps that z = z² + c takes to leave it.
//
//mth:kernel uniform=im,steps
func Shade(re, im float32, steps int) float32 {
	x, y := re, im
	for step := range steps {
		if x*x+y*y > 256 {
			return mth.Sqrt(float32(step) + 4 - mth.Log2(mth.Log2(x*x+y*y)))
		}
		x, y = x*x-y*y+re, 2*x*y+im
	}
	return 0
}

func shadeInGo(dst, re []float32, im float32, steps int) {
	for i := range dst {
		dst[i] = Shade(re[i], im, steps)
	}
}

// canvas holds the shades of a picture of the whole set, row after row.
type canvas struct {
	width, height int
	shades        []float32
}

func newCanvas(width int) canvas {
	height := max(1, width*3/4)
	return canvas{width, height, make([]float32, width*height)}
}

func (c canvas) fill(shadeRow func(dst, re []float32, im float32, steps int)) {
	const left, span, steps = -2.25, 3.2, 250
	pixel, re := span/float32(c.width), make([]float32, c.width)
	for i := range re {
		re[i] = left + pixel*float32(i)
	}
	for row, shades := range slices.Collect(slices.Chunk(c.shades, c.width)) {
		shadeRow(shades, re, pixel*float32(row-c.height/2), steps)
	}
}

func (c canvas) picture() image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, c.width, c.height))
	for i, shade := range c.shades {
		wave := func(frequency float64) uint8 { return uint8(127 * (1 - math.Cos(frequency*float64(shade)))) }
		picture.SetRGBA(i%c.width, i/c.width, color.RGBA{wave(0.4), wave(0.55), wave(0.9), 255})
	}
	return picture
}

func (c canvas) save(path string) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, c.picture()); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}

func main() {
	const widest = 16384
	width, path := flag.Int("width", 1200, "the picture's width in pixels"), flag.String("o", "mandelbrot.png", "the `file` to write")
	flag.Parse()
	if *width <= 0 || *width > widest || flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "usage: mandelbrot [-width pixels] [-o file], with a width from 1 to %d\n", widest)
		os.Exit(2)
	}
	c := newCanvas(*width)
	race.Print("pixels", len(c.shades), func() { c.fill(shadeInGo) }, func() { c.fill(ShadeTo) })
	if err := c.save(*path); err != nil {
		fmt.Fprintln(os.Stderr, "mandelbrot:", err)
		os.Exit(1)
	}
	fmt.Println("wrote", *path)
}
