package matvec

import "github.com/mthintrin/mthintrin/internal/abi"

// Outer adds Alpha*X*Yᵀ to a region of the Rows×Cols matrix A. With a mirror, it adds Alpha*Y*Xᵀ too.
type Outer[F Float] struct {
	A                  []F
	Rows, Cols, Stride int
	Region             Region
	WithMirror         bool
	Alpha              F
	X, Y               Vector[F]
}

// Run adds the product, or returns false.
func (o *Outer[F]) Run() bool {
	if kernels[F]().AddOuter == nil {
		return false
	}
	power, alpha := split[F](o.Alpha)
	if power == 1 && o.Y.inc == 1 && (!o.WithMirror || o.X.inc == 1) {
		o.add(alpha, o.X, o.Y, o.Y, o.X)
		return true
	}
	return o.runOnCopies(power, alpha)
}

func (o *Outer[F]) runOnCopies(power, alpha F) bool {
	each, count := o.Rows+o.Cols, 1
	if o.WithMirror {
		count = 2
	}
	var small [onStack]F
	room, buffer := roomFor(&small, count*each)
	u, y := dense(room), denseCopy(room[o.Rows:each], o.Y)
	exact := gather(room[:o.Rows], power, o.X)
	v, x := u, y
	if o.WithMirror {
		room = room[each:]
		v, x = dense(room), denseCopy(room[o.Rows:], o.X)
		exact = exact && gather(room[:o.Rows], power, o.Y)
	}
	if exact {
		o.add(alpha, u, y, v, x)
	}
	buffer.Release()
	return exact
}

// add adds alpha*u*yᵀ, and with a mirror alpha*v*xᵀ. The vectors along the rows, y and x,
// have no gaps, and u and v have the same increment.
func (o *Outer[F]) add(alpha F, u, y, v, x Vector[F]) {
	k, size := kernels[F](), sizeOf[F]()
	var job abi.Vectors
	job.Alpha, job.Row, job.Step = bitsOf(alpha), o.Stride*size, u.step()
	job.Shift, job.Growth = o.Region.slopes(size)
	width := o.Region.widthPerCall(o.Cols, size)
	step := rowsPerCall(o.Rows, width*size)
	for row := 0; row < o.Rows; row += step {
		job.M, job.U = min(step, o.Rows-row), u.from(row).address()
		for col, to := o.Region.columns(row, o.Cols, 1); col < to; col += width {
			job.A, job.X, job.Width = addressOf(&o.A[row*o.Stride+col]), y.from(col).address(), min(width, to-col)*size
			if o.WithMirror {
				job.V, job.Y = v.from(row).address(), x.from(col).address()
				run(k.AddOuters, &job)
			} else {
				run(k.AddOuter, &job)
			}
		}
	}
}
