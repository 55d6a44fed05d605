// Runs the blocks of a launch one after another, and a block's threads in turns from one barrier to
// the next. Stricter than a GPU: every thread of a block, or of a warp, must reach the same
// barrier.
#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <sanitizer/asan_interface.h>

#include "counts.h"
#include "simulator.hpp"

#ifndef __SANITIZE_ADDRESS__
#define __sanitizer_start_switch_fiber(...) ((void) 0)
#define __sanitizer_finish_switch_fiber(...) ((void) 0)
#endif

namespace sim
{
Place place;
Clock clock;

namespace
{
using namespace boost::context::detail;

constexpr unsigned WARP = 32;
constexpr unsigned MAX_THREADS = 1024;
constexpr size_t STACK = 64 << 10;

enum class State
{
  ready,
  at_warp_barrier,
  at_block_barrier,
  done
};

struct Fiber
{
  fcontext_t context; // kept from block to block, since making one is slow under ASan
  State state;
  int line;
  uint64_t offered, received;
  unsigned source;
};

Fiber fibers[MAX_THREADS];
alignas (64) char stacks[MAX_THREADS][STACK];
const Kernel *running_kernel;
const void *running_arguments;

fcontext_t scheduler;
[[maybe_unused]] const void *scheduler_stack;
[[maybe_unused]] size_t scheduler_stack_size;

void
wake (transfer_t from, [[maybe_unused]] void *fake_stack)
{
  scheduler = from.fctx;
  __sanitizer_finish_switch_fiber (fake_stack, &scheduler_stack, &scheduler_stack_size);
}

void
pause (State state, int line)
{
  void *fake_stack = nullptr;

  fibers[clock.thread].state = state;
  fibers[clock.thread].line = line;
  __sanitizer_start_switch_fiber (&fake_stack, scheduler_stack, scheduler_stack_size);
  wake (jump_fcontext (scheduler, nullptr), fake_stack);
}

[[noreturn]] void
fiber_main (transfer_t from)
{
  for (wake (from, nullptr);; pause (State::done, 0))
    running_kernel->run (running_arguments);
}

void
resume (unsigned thread)
{
  Fiber &fiber = fibers[thread];
  [[maybe_unused]] void *fake_stack;

  if (!fiber.context)
    fiber.context = make_fcontext (stacks[thread] + STACK, STACK, fiber_main);

  clock.now++;
  clock.thread = thread;
  place.thread = { thread % place.block_shape.x, thread / place.block_shape.x, 0 };
  __sanitizer_start_switch_fiber (&fake_stack, stacks[thread], STACK);
  fiber.context = jump_fcontext (fiber.context, nullptr).fctx;
  __sanitizer_finish_switch_fiber (fake_stack, nullptr, nullptr);
}

State
common_state (unsigned begin, unsigned end)
{
  for (unsigned thread = begin; thread < end; thread++)
    if (fibers[thread].state != fibers[begin].state || fibers[thread].line != fibers[begin].line)
      refuse ("a barrier that only some threads reach");

  return fibers[begin].state;
}

// Until the warp is done, or waits for the block.
void
run_warp (unsigned begin, unsigned end)
{
  for (;;)
    {
      for (unsigned thread = begin; thread < end; thread++)
        resume (thread);

      if (common_state (begin, end) != State::at_warp_barrier)
        return;

      for (unsigned thread = begin; thread < end; thread++)
        {
          const unsigned partner = begin + fibers[thread].source;

          if (partner >= end)
            refuse ("a shuffle with a lane that does not exist");

          fibers[thread].received = fibers[partner].offered;
        }

      clock.warp_barrier[begin / WARP] = ++clock.now;
    }
}

void
run_block (unsigned threads)
{
  clock.block_start = clock.now + 1;

  do
    {
      clock.block_barrier = ++clock.now;
      for (unsigned begin = 0; begin < threads; begin += WARP)
        run_warp (begin, std::min (begin + WARP, threads));
    }
  while (common_state (0, threads) != State::done);
}
}

void
launch (const Kernel &kernel, Shape grid, Shape block, const void *arguments)
{
  const Unlocked unlocked;

  running_kernel = &kernel;
  running_arguments = arguments;
  clock.kernel = kernel.name;
  clock.launch_start = ++clock.now;
  place = { {}, {}, block, grid };

  for (place.block.y = 0; place.block.y < grid.y; place.block.y++)
    for (place.block.x = 0; place.block.x < grid.x; place.block.x++)
      run_block (block.x * block.y);

  clock.kernel = nullptr;
}

void
meet_block (int line)
{
  sim_counts.barriers += clock.thread == 0;
  pause (State::at_block_barrier, line);
}

uint64_t
meet_warp (int line, uint64_t value, unsigned source)
{
  Fiber &fiber = fibers[clock.thread];

  fiber.offered = value;
  fiber.source = source;
  pause (State::at_warp_barrier, line);

  return fiber.received;
}
}
