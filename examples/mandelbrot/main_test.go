package main

import (
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestTheSetIsBlackAndHasItsArea(t *testing.T) {
	c, path := newCanvas(320), filepath.Join(t.TempDir(), "set.png")
	c.fill(ShadeTo)
	if err := c.save(path); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	black := 0
	for i := range c.shades {
		if picture.At(i%c.width, i/c.width) == (color.RGBA{A: 255}) {
			black++
		}
	}
	// A pixel is 0.01 wide. The set's area is about 1.507, and a limit on the steps adds a little.
	if area := float64(black) * 0.01 * 0.01; area < 1.5 || area > 1.58 {
		t.Errorf("the black area is %v", area)
	}
}
