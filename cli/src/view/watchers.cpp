#include "view/watchers.hpp"

#include <fmt/core.h>

#include "output/terminal.hpp"
#include "view/view_page.hpp"
#include "view/watch_flags.hpp"
#include "view/wave_layout.hpp"

namespace weft::cli {
namespace {

void notice_window(const Recording& recording) {
  const std::int64_t last = (recording.last - recording.origin).value;
  if (recording.filled) {
    notice(fmt::format("the view is full at cycle {0}; --window {0}: shows what follows", last));
  } else if (recording.last < recording.first) {
    notice(fmt::format("the view is empty: the run ended at cycle {}, before --window", last));
  }
  for (const RecordedPacket& packet : recording.packets) {
    if (packet.number != recording.followed) continue;
    const Cycles began = packet.crossings.front().first();
    if (began <= recording.last && packet.crossings.back().last() >= recording.first) return;
    notice(fmt::format("packet {} is outside the window: it starts at cycle {}", packet.number,
                       (began - recording.origin).value));
  }
}

}  // namespace

Watchers::Watchers(const Arguments& arguments, const Topology& topology, OutputFile* view,
                   OutputFile* wave, SimOptions& options)
    : view_{view},
      wave_{wave},
      followed_{arguments.value("--follow")},
      queue_bytes_{options.queue_bytes},
      recorder_{std::make_shared<Recorder>(chosen_recorder(arguments, topology))} {
  if (wave_ != nullptr) options.wave = wave_->draft();
  if (wave_ != nullptr || view_ != nullptr) options.recorder = recorder_;
}

Watchers::~Watchers() {
  if (std::uncaught_exceptions() == 0) return;
  try {
    Results results;
    results.title = "A run that failed";
    write(results, wave_ != nullptr ? wave_->draft() : "");
    if (wave_layout_) wave_layout_->commit();
  } catch (const std::exception& error) {
    notice(error.what());
  }
  for (const auto& [file, what] : {std::pair{view_, "view"}, std::pair{wave_, "waveform"}}) {
    if (file == nullptr || !file->keep_draft()) continue;
    notice(fmt::format("the {} of the failed run is in {}", what, file->draft().string()));
  }
}

OutputFile* Watchers::write_drafts(const Results& results) {
  write(results, wave_ != nullptr ? wave_->name() : "");
  return wave_layout_ ? &*wave_layout_ : nullptr;
}

void Watchers::write(const Results& results, const std::filesystem::path& wave_name) {
  const std::optional<Recording> recording = recorder_->take();
  if (!recording) return;
  if (followed_ && !recording->followed) notice("--follow: the run sent no packet " + *followed_);
  if (view_ != nullptr) {
    view_->write_draft(
        [&](std::ostream& out) { write_view(out, results, *recording, queue_bytes_); });
    notice_window(*recording);
  }
  if (wave_ == nullptr || !std::filesystem::is_regular_file(wave_->draft())) return;
  if (!recording->followed) return;
  const auto name = std::filesystem::path{wave_name}.replace_extension(".gtkw");
  if (name == wave_name || (exists(name) && !is_weft_wave_layout(name))) {
    return notice(name.string() + " is not Weft's own save file, so it is left as it is");
  }
  wave_layout_.emplace("--wave-layout", name).write_draft([&](std::ostream& out) {
    write_wave_layout(out, *recording, wave_name);
  });
}

}  // namespace weft::cli
