package tile

// The portable tile leaves room for its operands in 16 scalar registers.
const portableRows, portableCols = 2, 4

func multiply[T Float](m, n, k int, alpha T, a Left[T], b Matrix[T], beta T, c Matrix[T]) {
	for i := 0; i < m; i += portableRows {
		rows, left := min(portableRows, m-i), a.index(i, 0, portableRows)
		for j := 0; j < n; j += portableCols {
			cols, right := min(portableCols, n-j), b.index(0, j, portableCols)
			var sums [portableRows][portableCols]T
			if cols == portableCols {
				sums = tileSums(k, a, left, (rows-1)*a.Row, b, right)
			}
			for r := range rows {
				row := c.Data[c.index(i+r, j, portableCols):][:cols]
				for s := range row {
					if cols < portableCols {
						sums[r][s] = dot(k, a.Data, left+r*a.Row, a.Col, b.Data, right+s, b.Row)
					}
					update(&row[s], alpha, sums[r][s], beta)
				}
			}
		}
	}
}

// tileSums multiplies A's rows at left and left+below by B's columns at right.
func tileSums[T Float](k int, a Left[T], left, below int, b Matrix[T], right int) [portableRows][portableCols]T {
	var s0, s1, s2, s3, t0, t1, t2, t3 T
	for range k {
		x, y, row := a.Data[left], a.Data[left+below], b.Data[right:right+portableCols]
		s0, t0 = s0+T(x*row[0]), t0+T(y*row[0])
		s1, t1 = s1+T(x*row[1]), t1+T(y*row[1])
		s2, t2 = s2+T(x*row[2]), t2+T(y*row[2])
		s3, t3 = s3+T(x*row[3]), t3+T(y*row[3])
		left, right = left+a.Col, right+b.Row
	}
	return [portableRows][portableCols]T{{s0, s1, s2, s3}, {t0, t1, t2, t3}}
}

func dot[T Float](k int, x []T, i, xStep int, y []T, j, yStep int) (sum T) {
	for range k {
		sum += T(x[i] * y[j])
		i, j = i+xStep, j+yStep
	}
	return sum
}

func update[T Float](c *T, alpha, sum, beta T) {
	sum = T(alpha * sum)
	if beta != 0 {
		sum += T(beta * *c)
	}
	*c = sum
}

func dots[T Float](m, n, k int, alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
	for i := range m {
		for j := range n {
			update(&c.Data[i*c.Row+j], alpha, dot(k, a.Data, i*a.Row, 1, b.Data, j*b.Row, 1), beta)
		}
	}
}

func triangle[T Float](invert bool, m, n int, factors *triangleFactors[T], part Triangle, x *Matrix[T]) {
	var earlier [portableRows]T
	for j := range n {
		column, rest := x.Data[x.index(0, j, portableCols):], factors[:]
		for step := range m {
			target, diagonal := &column[part.row(step, m)*x.Row], rest[step]
			earlier[step] = *target
			if !invert {
				*target *= diagonal
			}
			for l, factor := range rest[:step] {
				*target = T(*target) + T(factor*earlier[l])
			}
			rest = rest[step+1:]
			if invert {
				*target *= diagonal
				earlier[step] = *target
			}
		}
	}
}

func copyPanels[T any](m, n, width int, dst, src Matrix[T]) {
	for j := 0; j < n; j += width {
		to, from, cols := dst.index(0, j, width), src.index(0, j, width), min(width, n-j)
		for i := range m {
			copy(dst.Data[to+i*dst.Row:][:cols], src.Data[from+i*src.Row:])
		}
	}
}

func transpose[T any](m, n int, dst []T, dstRow int, src []T, srcRow int) {
	for j := range n {
		for i, x := range src[j*srcRow:][:m] {
			dst[i*dstRow+j] = x
		}
	}
}

func expand[T Float](m, n int, dst, src Matrix[T], even, odd Pairing[T]) {
	for i := range m {
		for j := 0; j < n; j += 2 {
			from, to := src.index(i, j, portableCols), dst.index(2*i, j, portableCols)
			x, y := src.Data[from], src.Data[from+1]
			dst.Data[to], dst.Data[to+1] = even.apply(x, y)
			dst.Data[to+dst.Row], dst.Data[to+dst.Row+1] = odd.apply(x, y)
		}
	}
}

func (p *Pairing[T]) apply(x, y T) (T, T) {
	return T(p[0][0]*x) + T(p[0][1]*y), T(p[1][1]*y) + T(p[1][0]*x)
}
