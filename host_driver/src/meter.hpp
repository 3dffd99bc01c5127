// Tells an observer what the node is doing.
#pragma once

#include <functional>
#include <utility>

#include "weft/host_driver/activity.hpp"

namespace weft::driver {

class Meter {
 public:
  // Gives the activity of a wait, which may change while the program sleeps.
  using Rule = std::function<Activity()>;

  struct Setting {
    Activity activity = Activity::kWaiting;
    Rule rule{};  // if there is one, it decides
  };

  // Returns the setting before.
  Setting set(Setting setting) {
    std::swap(setting_, setting);
    refresh();
    return setting;
  }

  // Applies the rule again, since what it depends on may have changed.
  void refresh() {
    const Activity activity = observer && setting_.rule ? setting_.rule() : setting_.activity;
    if (std::exchange(reported_, activity) != activity && observer) observer(activity);
  }

  ActivityObserver observer;

 private:
  Setting setting_{Activity::kWaiting, {}};
  Activity reported_ = Activity::kWaiting;
};

class ActivityScope {
 public:
  ActivityScope(Meter& meter, Activity activity) : meter_{meter}, before_{meter.set({activity})} {}
  ActivityScope(Meter& meter, Meter::Rule rule)
      : meter_{meter}, before_{meter.set({.rule = std::move(rule)})} {}
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;
  ~ActivityScope() { meter_.set(std::move(before_)); }

 private:
  Meter& meter_;
  Meter::Setting before_;
};

}  // namespace weft::driver
