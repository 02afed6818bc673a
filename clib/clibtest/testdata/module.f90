! Tries each form of call of the module. With the name of a function, it passes that arrays of different sizes.
program forms
  use mthintrin
  implicit none
  integer, parameter :: n = 39
  real(c_double) :: x(n), y(n), z(n), grid(3, 13)
  real(c_float) :: a(n)
  complex(c_double_complex) :: w(2) = [(-4, 0), (3, 4)]
  character(16) :: mismatched
  integer :: i

  x = [(i / 8d0, i = 1, n)]
  a = real(x, c_float)
  call get_command_argument(1, mismatched)
  if (mismatched == 'mth_pow') y = mth_pow(x, x(2:))
  if (mismatched == 'mth_sincos') call mth_sincos(y, z(2:), x)

  y = mth_exp(x)
  call expect(all(abs(y / exp(x) - 1) < 1d-15), 'doubles')
  call expect(all(abs(mth_relaxed_log(a) - log(a)) < 1e-6), 'floats')
  call expect(mth_exp(x(5)) == y(5) .and. mth_precise_cbrt(27.0) == 3, 'scalars')
  call expect(all(mth_exp(x(n:1:-2)) == y(n:1:-2)), 'a section')
  call expect(size(mth_exp(x(1:0))) == 0, 'no elements')
  call exponentials(n, x, z)
  call expect(all(z == y), 'a loop')
  z = x
  z = mth_exp(z)
  call expect(all(z == y), 'in place')
  call mth_exp_f64(grid, reshape(x, shape(grid)), size(grid, kind=c_size_t))
  call expect(all(grid == reshape(y, shape(grid))), 'rank 2')

  call expect(all(abs(mth_atan2(x, 3 - x) - atan2(x, 3 - x)) < 1d-15), 'two arguments')
  call expect(all(mth_precise_powi(x, spread(2_c_int32_t, 1, n)) == x * x) .and. mth_precise_powk(2.0, -3_c_int64_t) == 0.125, 'exponents')
  call mth_sincos(y(n:1:-1), z, x)
  call expect(all(abs(y(n:1:-1) - sin(x)) + abs(z - cos(x)) < 1d-15), 'two results')
  call expect(all(mth_precise_sqrt(w) == [(0, 2), (2, 1)]), 'complex values')
  call expect(all(mth_precise_abs(cmplx(w, kind=c_float)) == [4, 5]), 'real results of complex values')
  print *, 'all agree'
contains
  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what
  end subroutine

  subroutine exponentials(count, x, y)
    integer, intent(in) :: count
    real(c_double), intent(in) :: x(count)
    real(c_double), intent(out) :: y(count)
    integer :: i
    !$omp simd
    do i = 1, count
      y(i) = mth_exp(x(i))
    end do
  end subroutine
end program
