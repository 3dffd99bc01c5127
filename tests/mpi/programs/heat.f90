! Heat spreads round a ring of cells, which the ranks share. Each checks its part against a serial run.
program heat
  use mpi
  implicit none
  integer, parameter :: cells = 240, steps = 30
  double precision :: whole(0:cells + 1), start, total
  double precision, allocatable :: part(:)
  integer :: rank, ranks, own, ring, left, right, step, cell, error
  integer(8) :: ticks, rate

  call MPI_Init(error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call MPI_Cart_create(MPI_COMM_WORLD, 1, [ranks], [.true.], .false., ring, error)
  call MPI_Comm_rank(ring, rank, error)
  call MPI_Cart_shift(ring, 0, 1, left, right, error)
  own = cells / ranks
  whole = [(dble(mod(7 * cell, 12)), cell = 0, cells + 1)]
  allocate(part(0:own + 1))
  part(:) = whole(rank * own:rank * own + own + 1)

  start = MPI_Wtime()
  do step = 1, steps
    call MPI_Sendrecv(part(own), 1, MPI_DOUBLE_PRECISION, right, 1, part(0), 1, &
                      MPI_DOUBLE_PRECISION, left, 1, ring, MPI_STATUS_IGNORE, error)
    call MPI_Sendrecv(part(1), 1, MPI_DOUBLE_PRECISION, left, 2, part(own + 1), 1, &
                      MPI_DOUBLE_PRECISION, right, 2, ring, MPI_STATUS_IGNORE, error)
    part(1:own) = (part(0:own - 1) + 2 * part(1:own) + part(2:own + 1)) / 4
    whole(0) = whole(cells)
    whole(cells + 1) = whole(1)
    whole(1:cells) = (whole(0:cells - 1) + 2 * whole(1:cells) + whole(2:cells + 1)) / 4
  end do
  if (maxval(abs(part(1:own) - whole(rank * own + 1:rank * own + own))) > 1d-12) error stop 'wrong'

  call system_clock(ticks, rate)
  if (abs(dble(ticks) / rate - MPI_Wtime()) > 1d-6) error stop 'the clocks differ'
  call MPI_Reduce(sum(part(1:own)), total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, ring, error)
  if (rank == 0) then
    print '(a, f0.3, a, i0, a)', 'the heat is ', total, ' after ', &
      nint((MPI_Wtime() - start) / MPI_Wtick()), ' cycles'
  end if
  call MPI_Finalize(error)
end program heat
