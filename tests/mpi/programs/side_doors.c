/* Each rank gives the next 20,000 bytes, by a message and again by a put. Then it prints how many
 * ways it has to another process, other than the socket to its parent. */
#define _GNU_SOURCE
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { kBytes = 20000, kMostFiles = 1024 };

static int shared_mappings(void) {
  FILE* maps = fopen("/proc/self/maps", "r");
  char line[1024];
  int count = 0;
  while (fgets(line, sizeof line, maps) != NULL) count += strstr(line, " rw-s ") != NULL;
  fclose(maps);
  return count;
}

static int other_sockets(void) {
  int count = 0;
  for (int file = 3; file < kMostFiles; ++file) {
    struct ucred peer;
    socklen_t length = sizeof peer;
    if (getsockopt(file, SOL_SOCKET, SO_PEERCRED, &peer, &length) != 0) continue;
    count += peer.pid != getppid() && peer.pid != getpid();
  }
  return count;
}

int main(int argc, char** argv) {
  static char out[kBytes], in[kBytes], put[kBytes];
  int rank, size, neighbours;
  MPI_Win window;
  MPI_Comm node;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  memset(out, 1 + rank, kBytes);
  MPI_Sendrecv(out, kBytes, MPI_CHAR, (rank + 1) % size, 0, in, kBytes, MPI_CHAR, MPI_ANY_SOURCE, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Win_create(put, kBytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(out, kBytes, MPI_CHAR, (rank + 1) % size, 0, kBytes, MPI_CHAR, window);
  MPI_Win_fence(0, window);
  if (in[kBytes - 1] != 1 + (rank + size - 1) % size || memcmp(in, put, kBytes) != 0) return 1;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &neighbours);
  printf("%d shared mappings, %d sockets, %d neighbours\n", shared_mappings(), other_sockets(),
         neighbours - 1);
  MPI_Win_free(&window);
  return MPI_Finalize();
}
