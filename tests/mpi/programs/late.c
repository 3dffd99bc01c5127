/* Rank 0 sends 1,024 bytes to rank 1, which first sleeps for 100,000 cycles at 40 MHz. */
#include <mpi.h>
#include <unistd.h>

int main(int argc, char** argv) {
  static char bytes[1024];
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) MPI_Send(bytes, sizeof bytes, MPI_CHAR, 1, 5, MPI_COMM_WORLD);
  if (rank == 1) {
    usleep(2500);
    MPI_Recv(bytes, sizeof bytes, MPI_CHAR, 0, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
