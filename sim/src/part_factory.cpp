#include "part_factory.hpp"

#include <CrossbarModel.h>
#include <ElementModel.h>
#include <LinkModel.h>
#include <OpenCrossbarModel.h>
#include <OpenElementModel.h>
#include <OpenLinkModel.h>
#include <fmt/core.h>

#include <algorithm>

#include "crossbar_part.hpp"
#include "element_part.hpp"
#include "element_state.hpp"
#include "model_builder.hpp"
#include "node_part.hpp"

namespace weft {
namespace {

std::string name_of(ElementId element, Copy copy) {
  return fmt::format("{}{}", copy == Copy::kMaster ? "element" : "shadow", element.value);
}

}  // namespace

PartFactory::PartFactory(SimOptions options, Instruments instruments)
    : options_{std::move(options)},
      instruments_{std::move(instruments)},
      context_{std::make_unique<VerilatedContext>()} {
  context_->threads(1);
  const char* unchecked = "+unchecked";
  context_->commandArgs(instruments_.ignore_crcs ? 1 : 0, &unchecked);
  if (options_.wave.empty()) return;
  context_->traceEverOn(true);
  wave_.emplace(options_.wave);
}

PartFactory::~PartFactory() = default;

template <typename Model>
std::unique_ptr<Model> PartFactory::build(const std::string& name) {
  const ModelBuilder models{*context_, fst()};
  if constexpr (std::is_same_v<Model, OpenElementModel> ||
                std::is_same_v<Model, OpenCrossbarModel> || std::is_same_v<Model, OpenLinkModel>) {
    return models.build_traced<Model>(name);
  } else {
    return models.build<Model>(name);
  }
}

template <typename Model>
std::unique_ptr<Part> PartFactory::element_of(ElementId id, const SwitchSocket& socket) {
  ElementModels<Model> models{build<Model>(name_of(id, Copy::kMaster))};
  if (options_.shadows) {
    models.shadow = build<Model>(name_of(id, Copy::kShadow));
    models.check = build<ShadowCheckModel>("");
  }
  return std::make_unique<ElementPart<Model>>(std::move(models), socket);
}

// One build serves every size: ports that are not cabled take no part in any timing.
template <typename Model>
std::unique_ptr<Part> PartFactory::crossbar_of(const SwitchSocket& socket) {
  return std::make_unique<CrossbarPart<Model>>(build<Model>("crossbar"), kMaxCrossbarPorts, socket);
}

std::unique_ptr<Part> PartFactory::element(Fabric fabric, ElementId id,
                                           std::vector<PortSlots> slots, ElementPins& pins) {
  // A flipped bit can wake a part that has said it is idle.
  const SwitchSocket socket{std::move(slots), pins,
                            SkipRule{options_.skip_idle && !injectable(id)}};
  if (instruments_.make_switch) return instruments_.make_switch(socket);
  const bool open = wave_ || instruments_.ignore_crcs;
  if (fabric == Fabric::kCrossbar) {
    if (injectable(id)) throw InputError{"only a wormhole element can be made injectable"};
    return open ? crossbar_of<OpenCrossbarModel>(socket) : crossbar_of<CrossbarModel>(socket);
  }
  return open || injectable(id) ? element_of<OpenElementModel>(id, socket)
                                : element_of<ElementModel>(id, socket);
}

std::unique_ptr<Part> PartFactory::node(NodeId id, PortSlots slots, NodePins& pins,
                                        const Cycles& now) {
  if (instruments_.make_node) {
    const ModelBuilder models{*context_, fst(), instruments_.ignore_crcs};
    const NodeSocket socket{id, slots, pins, SkipRule{options_.skip_idle}, models, now};
    if (auto supplied = instruments_.make_node(socket)) return supplied;
  }
  const std::string name = fmt::format("node{}", id.value);
  const auto part = [&]<typename Model>(std::unique_ptr<Model> model) -> std::unique_ptr<Part> {
    return std::make_unique<NodePart<Model>>(std::move(model), slots, pins,
                                             SkipRule{options_.skip_idle});
  };
  return wave_ ? part(build<OpenLinkModel>(name)) : part(build<LinkModel>(name));
}

void PartFactory::open_wave() {
  if (!wave_) return;
  ModelBuilder{*context_, fst()}.finish_tracing();
  wave_->open();
  recording_ = true;
}

void PartFactory::record_wave(Cycles time) {
  if (recording_) wave_->record(time);
}

void PartFactory::close() {
  // A model takes its scopes out of the thread's current context, which may be another network's.
  Verilated::threadContextp(context_.get());
  recording_ = false;
  wave_.reset();
}

bool PartFactory::injectable(ElementId element) const {
  return std::ranges::count(instruments_.injectable, element) > 0;
}

void PartFactory::flip(ElementId element, const StateBit& bit) {
  if (!injectable(element)) {
    throw InputError{fmt::format("element {} was not made injectable", element.value)};
  }
  if (bit.copy == Copy::kShadow && !options_.shadows) throw InputError{"shadows are off"};
  flip_state(*context_, name_of(element, bit.copy), bit);
}

}  // namespace weft
