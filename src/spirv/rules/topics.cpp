// The list of topics. Each is defined in the file of its name.
#include "spirv/rules/topic.h"

namespace irvet::spirv {

// Declarations and the module as a whole.
extern const Topic kAvailabilityTopic;
extern const Topic kEnvironmentTopic;
extern const Topic kDebugTopic;
extern const Topic kReachTopic;

// Types and constants.
extern const Topic kNumericTypeTopic;
extern const Topic kCompoundTypeTopic;
extern const Topic kConstantTopic;
extern const Topic kSmallTypeTopic;
extern const Topic kEncodedFloatTopic;

// Values.
extern const Topic kDerivativeTopic;
extern const Topic kArithmeticTopic;
extern const Topic kDotProductTopic;
extern const Topic kBitwiseTopic;
extern const Topic kLogicalTopic;
extern const Topic kConversionTopic;
extern const Topic kCompositeTopic;
extern const Topic kUndefinedTopic;
extern const Topic kTensorTopic;
extern const Topic kGraphTopic;
extern const Topic kCooperativeMatrixTopic;
extern const Topic kCooperativeVectorTopic;
extern const Topic kMatrixArrayTopic;
extern const Topic kTensorAddressingTopic;

// Memory and functions.
extern const Topic kStorageTopic;
extern const Topic kVariableTopic;
extern const Topic kAccessTopic;
extern const Topic kMemoryOperandTopic;
extern const Topic kChainTopic;
extern const Topic kFunctionTopic;
extern const Topic kPointerTopic;
extern const Topic kVariablePointerTopic;
extern const Topic kRowMajorTopic;
extern const Topic kCooperativeMemoryTopic;
extern const Topic kResourceTopic;
extern const Topic kIndexingTopic;
extern const Topic kHeapTopic;
extern const Topic kBlockLayoutTopic;
extern const Topic kPointerLayoutTopic;

// Images, synchronisation and the stages' own instructions.
extern const Topic kScopeTopic;
extern const Topic kAtomicTopic;
extern const Topic kBarrierTopic;
extern const Topic kGroupTopic;
extern const Topic kGroupExtensionTopic;
extern const Topic kNonUniformTopic;
extern const Topic kSemanticsTopic;
extern const Topic kImageAccessTopic;
extern const Topic kImageFormatTopic;
extern const Topic kImageTypeTopic;
extern const Topic kImageOperandTopic;
extern const Topic kImageProcessingTopic;
extern const Topic kImageQueryTopic;
extern const Topic kSampledImageTopic;
extern const Topic kTexelPointerTopic;
extern const Topic kTileImageTopic;
extern const Topic kVendorImageTopic;
extern const Topic kFragmentTopic;
extern const Topic kPrimitiveTopic;
extern const Topic kHitObjectTopic;
extern const Topic kHitObjectMotionTopic;
extern const Topic kIntelTopic;
extern const Topic kMeshTopic;
extern const Topic kMeshOrderTopic;
extern const Topic kMeshViewTopic;
extern const Topic kMiscellaneousTopic;
extern const Topic kRayQueryTopic;
extern const Topic kRayTracingTopic;
extern const Topic kVendorRayTracingTopic;
extern const Topic kEnqueueTopic;
extern const Topic kOpenClImageTopic;
extern const Topic kOpenClKernelTopic;
extern const Topic kPipeTopic;
extern const Topic kOpenClSynchronisationTopic;
extern const Topic kRayObjectTopic;

// Extended instruction sets.
extern const Topic kImportTopic;
extern const Topic kGlslStdTopic;
extern const Topic kOpenClStdTopic;
extern const Topic kAmdTopic;
extern const Topic kNonSemanticTopic;
extern const Topic kDebugInfoTopic;
extern const Topic kDebugLinesTopic;

// Decorations, entry points and interfaces.
extern const Topic kAnnotationTopic;
extern const Topic kDecorationTopic;
extern const Topic kQualifierTopic;
extern const Topic kFloatControlTopic;
extern const Topic kFastConstantTopic;
extern const Topic kRoundedValueTopic;
extern const Topic kLinkageTopic;
extern const Topic kEntryPointTopic;
extern const Topic kModeTopic;
extern const Topic kWorkgroupTopic;
extern const Topic kWorkgroupSizeUseTopic;
extern const Topic kInterfaceTopic;
extern const Topic kLocationTopic;
extern const Topic kTransformFeedbackTopic;
extern const Topic kBuiltInTopic;
extern const Topic kBuiltInNeedsTopic;
extern const Topic kBuiltInAccessTopic;
extern const Topic kVolatileBuiltInTopic;

// Control flow.
extern const Topic kBranchTopic;
extern const Topic kFlowGraphTopic;
extern const Topic kStructureTopic;

// clang-format off
constexpr const Topic* kTopics[] = {
    // Declarations and the module as a whole.
    &kAvailabilityTopic,
    &kEnvironmentTopic,
    &kDebugTopic,
    &kReachTopic,

    // Types and constants.
    &kNumericTypeTopic,
    &kCompoundTypeTopic,
    &kConstantTopic,
    &kSmallTypeTopic,
    &kEncodedFloatTopic,

    // Values.
    &kDerivativeTopic,
    &kArithmeticTopic,
    &kDotProductTopic,
    &kBitwiseTopic,
    &kLogicalTopic,
    &kConversionTopic,
    &kCompositeTopic,
    &kUndefinedTopic,
    &kTensorTopic,
    &kGraphTopic,
    &kCooperativeMatrixTopic,
    &kCooperativeVectorTopic,
    &kMatrixArrayTopic,
    &kTensorAddressingTopic,

    // Memory and functions.
    &kStorageTopic,
    &kVariableTopic,
    &kAccessTopic,
    &kMemoryOperandTopic,
    &kChainTopic,
    &kFunctionTopic,
    &kPointerTopic,
    &kVariablePointerTopic,
    &kRowMajorTopic,
    &kCooperativeMemoryTopic,
    &kResourceTopic,
    &kIndexingTopic,
    &kHeapTopic,
    &kBlockLayoutTopic,
    &kPointerLayoutTopic,

    // Images, synchronisation and the stages' own instructions.
    &kScopeTopic,
    &kAtomicTopic,
    &kBarrierTopic,
    &kGroupTopic,
    &kGroupExtensionTopic,
    &kNonUniformTopic,
    &kSemanticsTopic,
    &kImageAccessTopic,
    &kImageFormatTopic,
    &kImageTypeTopic,
    &kImageOperandTopic,
    &kImageProcessingTopic,
    &kImageQueryTopic,
    &kSampledImageTopic,
    &kTexelPointerTopic,
    &kTileImageTopic,
    &kVendorImageTopic,
    &kFragmentTopic,
    &kPrimitiveTopic,
    &kHitObjectTopic,
    &kHitObjectMotionTopic,
    &kIntelTopic,
    &kMeshTopic,
    &kMeshOrderTopic,
    &kMeshViewTopic,
    &kMiscellaneousTopic,
    &kRayQueryTopic,
    &kRayTracingTopic,
    &kVendorRayTracingTopic,
    &kEnqueueTopic,
    &kOpenClImageTopic,
    &kOpenClKernelTopic,
    &kPipeTopic,
    &kOpenClSynchronisationTopic,
    &kRayObjectTopic,

    // Extended instruction sets.
    &kImportTopic,
    &kGlslStdTopic,
    &kOpenClStdTopic,
    &kAmdTopic,
    &kNonSemanticTopic,
    &kDebugInfoTopic,
    &kDebugLinesTopic,

    // Decorations, entry points and interfaces.
    &kAnnotationTopic,
    &kDecorationTopic,
    &kQualifierTopic,
    &kFloatControlTopic,
    &kFastConstantTopic,
    &kRoundedValueTopic,
    &kLinkageTopic,
    &kEntryPointTopic,
    &kModeTopic,
    &kWorkgroupTopic,
    &kWorkgroupSizeUseTopic,
    &kInterfaceTopic,
    &kLocationTopic,
    &kTransformFeedbackTopic,
    &kBuiltInTopic,
    &kBuiltInNeedsTopic,
    &kBuiltInAccessTopic,
    &kVolatileBuiltInTopic,

    // Control flow.
    &kBranchTopic,
    &kFlowGraphTopic,
    &kStructureTopic,
};
// clang-format on

static_assert(std::size(kTopics) <= kMostTopics);

std::span<const Topic* const> all_topics() { return kTopics; }

}  // namespace irvet::spirv
