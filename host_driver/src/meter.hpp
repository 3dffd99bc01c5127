// Tells an observer what the node is doing.
#pragma once

#include <utility>

#include "weft/host_driver/activity.hpp"

namespace weft::driver {

class Meter {
 public:
  // Returns the activity before.
  Activity set(Activity activity) {
    if (observer && activity != activity_) observer(activity);
    return std::exchange(activity_, activity);
  }

  ActivityObserver observer;

 private:
  Activity activity_ = Activity::kWaiting;
};

class ActivityScope {
 public:
  ActivityScope(Meter& meter, Activity activity) : meter_{meter}, before_{meter.set(activity)} {}
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;
  ~ActivityScope() { meter_.set(before_); }

 private:
  Meter& meter_;
  Activity before_;
};

}  // namespace weft::driver
