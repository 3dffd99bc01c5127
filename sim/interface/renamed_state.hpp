// Stored faults name an element's registers, and some of those have been renamed since 0.2.0.
#pragma once

#include <string>

namespace weft {

// Throws InputError, with the present name, if `signal` is a former one.
void refuse_former_state_name(const std::string& signal);

}  // namespace weft
