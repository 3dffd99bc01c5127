// Makes verilated models in one network's context, and joins the traced ones to its waveform.
#pragma once

#include <verilated.h>
#include <verilated_fst_c.h>

#include <memory>
#include <string>

namespace weft {

// An older Verilator joins each model to a waveform. A newer one joins all that the context has at
// the first call, and ignores any later call.
template <typename Context>
concept JoinsModelsAtOnce = requires(Context& context, VerilatedFstC* wave) {
  context.trace(wave, 1);
};

class ModelBuilder {
 public:
  ModelBuilder(VerilatedContext& context, VerilatedFstC* wave, bool open = false)
      : context_{&context}, wave_{wave}, open_{open} {}

  bool tracing() const { return wave_ != nullptr; }
  bool open() const { return open_ || tracing(); }  // parts must use their slower builds

  template <typename Model>
  std::unique_ptr<Model> build(const std::string& name) const {
    Verilated::threadContextp(context_);
    auto model = std::make_unique<Model>(context_, name.c_str());
    model->tick_i = 0;  // as weft_sim_clock starts, or it would miss its first edge
    model->eval();
    return model;
  }

  // For a model that was verilated with --trace-fst.
  template <typename Model>
  std::unique_ptr<Model> build_traced(const std::string& name) const {
    auto model = build<Model>(name);
    if (wave_ && !JoinsModelsAtOnce<VerilatedContext>) model->trace(wave_, kAllLevels);
    return model;
  }

  // After the last model is built, and before the waveform is opened.
  template <typename Context = VerilatedContext>
  void finish_tracing() const {
    if constexpr (JoinsModelsAtOnce<Context>) {
      Context& context = *context_;
      context.trace(wave_, kAllLevels);
    }
  }

 private:
  static constexpr int kAllLevels = 99;

  VerilatedContext* context_;
  VerilatedFstC* wave_;
  bool open_;
};

}  // namespace weft
