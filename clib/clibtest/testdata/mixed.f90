! mixed.c in Fortran.
program mixed
  integer, parameter :: n = 256
  real(4), volatile :: step = 0.1
  real(4) :: x(n), y(n)
  real(8), volatile :: scalar
  x = [(i, i = 1, n)] * step
  y = sin(dble(x)) * 0.1d0
  do i = 1, n
    scalar = x(i)
    if (.not. abs(y(i) - sin(scalar) * 0.1d0) < 1d-8) error stop
  end do
end program
