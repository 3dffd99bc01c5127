// What a node spends its time on, for a profile.
#pragma once

#include <functional>

namespace weft {

enum class Activity {
  kComputing,  // in compute(), or loading and storing its own memory
  kSending,    // starting a send, put or order, or blocked while its bytes go out
  kReceiving,  // taking a message, or blocked while a get or a matched message comes in
  kWaiting,    // for a late sender or receiver, for anything else, or with no program
};

// Told of each change as it happens. It may neither throw nor call the driver.
// Only a Machine that records a profile or a view sees when a peer fetches a long message or
// refuses a short one. Elsewhere, the whole wait for such a send is kSending.
using ActivityObserver = std::function<void(Activity)>;

}  // namespace weft
