// Written by `make digest`.
namespace mixwell {

extern const char* const kDigest;
const char* const kDigest = R"(
Bernoulli: 528045055d328f13
Bernoulli fits: 821e37ffe259d9e8
Beta: 548a7aad3311b88e
Beta fits: 76f3b0084ff9b3b4
BetaBinomial: b649e36c42cce69c
BetaBinomial fits: 1ceb1b2c2d8bae9a
Binomial: 48c7f795d9f24580
Binomial fits: f2ffbee2ed3d7269
Cauchy: f4da33fce688d776
Cauchy fits: ac82a9320cf5d0fe
ChiSquared: 31da04a5c053ec38
ChiSquared fits: 2ca8a56e5ca34510
Deterministic: 7ca5220003832550
Deterministic fits: d5155fd1e0dda672
Exponential: 8c3c96925e93bcbf
Exponential fits: 2bac7ecf3416add7
Gamma: bdc1b7e53a439cbd
Gamma fits: 24f23c94967a82c3
GeneralizedBeta: f0969aca334e8bd8
GeneralizedBeta fits: a7d63dc7ec6373fb
GeneralizedExtremeValue: e55d9200e7d883bf
GeneralizedExtremeValue fits: 9283a6e8cffd4621
GeneralizedLogistic: 196ef82c7cb8b2ca
GeneralizedLogistic fits: 78cbcc003419d7cc
GeneralizedNormal: 316611b084088825
GeneralizedNormal fits: 178e18b032941388
GeneralizedPareto: 94f3730216944cdc
GeneralizedPareto fits: 2eb132ed1cd7996e
Geometric: e335ad334a4cf52f
Geometric fits: a6e593b976caed96
Gumbel: 8432f5350c1f1188
Gumbel fits: ea00ad40c55b967f
GumbelMin: 16db69a83e8ad7a2
GumbelMin fits: 8d188b1ca9df78b9
InverseChiSquared: 2ad8eaa824f27a48
InverseChiSquared fits: b039c168ddd81c04
InverseGamma: 2988aa9271f594e1
InverseGamma fits: 0dd25b25c2eaa1ed
InverseGaussian: f9460ecb254c8eb1
InverseGaussian fits: 0faf4e7f57022b8d
KappaFour: 7626e7e9276a1f8d
KappaFour fits: fd1345f5b8baf5e5
Laplace: 17d66f1c0b2cd5a1
Laplace fits: 8d7749ebae941b6e
LnNormal: ab8d1fc645f81b39
LnNormal fits: f03cb7781963c6dc
LogLogistic: f602d025cf98415c
LogLogistic fits: cbd3f811376b0fff
LogNormal: 96cae63929218571
LogNormal fits: f2da00d2e6a28097
LogPearsonTypeIII: c22cbc7c35678377
LogPearsonTypeIII fits: 8ff1dbbcd7b853cd
Logistic: 640c5b55416f2c88
Logistic fits: c6d18a39048587df
NegativeBinomial: 4624b4c4239aa6b6
NegativeBinomial fits: 985469cf0b0b4b0d
NoncentralT: 2e803a0f3cbb0ed5
NoncentralT fits: e80265ba16dd839e
Normal: 86804aceaf7ab04e
Normal fits: 75dab7df307f2413
Pareto: 9167575ccab0b5bb
Pareto fits: ec3b7f5abe39699f
PearsonTypeIII: e62548e83addb72e
PearsonTypeIII fits: 8d0c2f3bfb6d5c1e
Pert: 220eb51bee2b7cbd
Pert fits: af0b105e8ffeac88
PertPercentile: 2fb733d2e5533e4a
PertPercentile fits: 0599f1245baaf2ed
PertPercentileZ: 25f79eb90c0a62a6
PertPercentileZ fits: 3585c7815425a8ed
Poisson: 870e18dabe987208
Poisson fits: 225a6578fa90f9f5
Rayleigh: 1ea37e2ae0f34b64
Rayleigh fits: c4f4e5a965943f17
SkewNormal: 3abc7fbcd25d440e
SkewNormal fits: 3737916ec7c5da9c
StudentT: f98c03df420f4068
StudentT fits: 52421c747a985de1
Triangular: 39b0268ca5288418
Triangular fits: cc329490bdcd0939
TruncatedNormal: 74bbc8472090ec27
TruncatedNormal fits: 4a74d8cf3fb92e3a
Uniform: 1c8db0904318292b
Uniform fits: 2623437601fc35de
UniformDiscrete: f9b8848b261e6778
UniformDiscrete fits: a39b243d4b268778
VonMises: b9bb500089e96e80
VonMises fits: 1234ae20951f7d12
Weibull: fc58b49afdfc8618
Weibull fits: 91435f8518c7747e
Categorical: 857cac5179038af9
TruncatedDistribution: 80ef78ab8233fe89
zero-inflated Mixture: 23fbc71d52471075
Empirical: 37dbee2308ab9a17
Convolution: a4175838eee9e35f
Compound: 29d17283dc93b4c8
Spliced: 3ba4e0c49b7ee252
Affine: 9a3fb6d35e2700c7
CopulaConditional: 837ef199b114485d
nested composites: 37b258db5697a64d
Mixture: d001d629f479c723
CompetingRisks Independent: df52e528957d10b4
CompetingRisks PerfectlyPositive: 597bdb1893e6f827
CompetingRisks PerfectlyNegative: 2e58d54131a7d32d
CompetingRisks CorrelationMatrix: b5e6a4886d5d88f2
KernelDensity Gaussian: e8a6fe7f38179f72
KernelDensity Epanechnikov: 9a54ce45ad263862
KernelDensity Triangular: b7de3f376ef3be5d
KernelDensity Uniform: 0e615489696dcebb
KernelDensity of a large sample: 5c4a22b608821ebe
large arrays: a7e86d584f07fc64
mixture fit: 1265aa958cbb6786
mixture fit of unlike families: b05b069cc3f8d491
mixture fit of three parts: a42674e46a5d27bc
mixture fit with a shared parameter: 6f487f6a4a455985
mixture fit with fixed parameters: bb5346fc78d60cfd
fit with a freed parameter: f0e6f63bd6507c30
competing risks fit of a minimum: 2886ae11602d6ef8
competing risks fit of a maximum: 5327878bdf4508a5
mixture fit of counts: d17663febb266d69
zero-inflated fit of counts: d959bb61f6de15d6
fit that chooses count families: 5d2100a8d0b940c0
Categorical fit: fe01a746b5eaf951
fits of weighted data: 60d1486b6c9e9845
fits of censored data: 0228590246a78527
fits of truncated data: 7108c1c683aa5ea7
fits of rounded data: bc64e3a91679171a
fits of interval data: 30b126151f125e9e
zero-inflated fit: d4535f2bdb3f1453
delta intervals: 3d0c7ba8e4f19a1e
profile intervals: e05d515d3cb17bbd
bootstrap intervals: 6907b8ac96181852
goodness of fit: 739107dcc2e37951
likelihood ratio test: f9d17702d177ad5d
compare: 04a7fea71292c7b2
fit from a start: 96793830ded70b9f
fit of a large sample: ea306daa2217e2dc
batch: 14608bc9ba18dffa
MultivariateNormal: 5b7aaf045530ca94
MultivariateNormal in three variables: 708f024f070290f8
MultivariateNormal in five variables: f202c12592f22af0
Independent: 15b56fc25cc8f50c
GaussianCopula: aefbfda37f77d943
MultivariateMixture: c64729cfb3e82961
MultivariateMixture of counts: 3324ee6d182a8ab8
MultivariateNormal fit: 83a97a3405bf4cc7
Independent fit: 32c8d0ebe60fc2e6
GaussianCopula fit: bc6f751ec5374d72
MultivariateMixture fit of counts: 6f19af6b4526f75b
MultivariateMixture fit of a large sample: 936946820d5cb46f
compare in several variables: 84682111c34c41d5
)";

}  // namespace mixwell
