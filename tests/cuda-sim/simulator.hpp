// A libcuda.so.1 for tests, which runs the project's .cu files on the CPU.
//
//   driver.cpp     the driver API, and failures on demand
//   memory.cpp     guarded device memory
//   stream.cpp     copies; the asynchronous ones happen as late as they may
//   scheduler.cpp  a fiber for each CUDA thread; barriers and shuffles
//   races.cpp      finds races and reads of unwritten memory, in one of the two builds
//
// Launches are not asynchronous. It says nothing of nvcc's code or of speed.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sim
{
struct Shape
{
  unsigned x, y, z;
};

struct Place
{
  Shape thread, block, block_shape, grid_shape;
};

struct Kernel
{
  const char *name;
  size_t argument_size;
  unsigned max_threads;
  void (*run) (const void *arguments);
};

// Time passes whenever another fiber takes over.
struct Clock
{
  uint64_t now = 1;
  uint64_t launch_start, block_start, block_barrier, warp_barrier[32];
  unsigned thread;
  const char *kernel;
};

struct Allocation
{
  char *start;
  size_t size;
  void *stamps; // the race checker's, made on demand and released with free()
};

extern Place place;
extern Clock clock;

// A number from the environment.
long setting (const char *name, long fallback);

// Reports what no correct program does, and aborts.
[[noreturn]] void refuse (const char *what);

bool add_kernel (const Kernel &kernel);
void launch (const Kernel &kernel, Shape grid, Shape block, const void *arguments);
void meet_block (int line);

// Returns the `value` of the lane `source`.
uint64_t meet_warp (int line, uint64_t value, unsigned source);

void *allocate (size_t size);
void release (void *start);

// The allocation whose pages hold the address, or NULL. Refuses a range that is not all inside it.
Allocation *allocation_at (const void *address, size_t size);

// Device memory can be touched only while one of these exists.
struct Unlocked
{
  Unlocked ();
  ~Unlocked ();
};

struct Copy
{
  void *target;
  const void *source;
  size_t size;
  bool to_device;
};

// Host memory that lasts, and that copy_later() accepts.
void *pin (size_t size);

void copy_now (const Copy &copy);
void copy_later (const Copy &copy);

// How many copies have ever been queued, and making the first `count` of them.
size_t queued_copies ();
void finish_copies (size_t count);
bool is_busy ();

// Tells the race checker, if it is there, of a copy to or from the host.
__attribute__ ((weak)) void note_copy (const void *device, size_t size, bool writes);
}
