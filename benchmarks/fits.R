# Times R's packages from data frame and formula to coefficients with standard errors.
# Usage: Rscript fits.R SECONDS. It reads lines of "DATA.csv|FORMULA|PEER", and answers each with
# the best time and the log-likelihood.
suppressMessages({library(ordinal); library(rms); library(nnet); library(survival)})
seconds <- as.numeric(commandArgs(trailingOnly = TRUE))
options(warn = -1)  # what counts is the log-likelihood, and fits.py checks that

peers <- list(
  clm = function(f, d) clm(f, data = d),
  clm_probit = function(f, d) clm(f, data = d, link = "probit"),
  clm_cloglog = function(f, d) clm(f, data = d, link = "cloglog"),
  clm_nominal = function(f, d) clm(update(f, ~ . - x0 - x1), nominal = ~ x0 + x1, data = d),
  clmm = function(f, d) clmm(update(f, ~ . + (1 | g)), data = d, nAGQ = 15),
  lrm = function(f, d) lrm(f, data = d),
  orm = function(f, d) orm(f, data = d),
  orm_probit = function(f, d) orm(f, data = d, family = probit),
  robcov = function(f, d) robcov(lrm(f, data = d, x = TRUE, y = TRUE), d$g),
  # Without Hess = TRUE, which is slow: these are the estimates alone.
  multinom = function(f, d) multinom(f, data = d, trace = FALSE),
  clogit = function(f, d) {
    clogit(update(f, chosen ~ . + factor(option) + strata(g)), data = d, method = "breslow")
  },
  vglm_partial = function(f, d) VGAM::vglm(f, VGAM::cumulative(parallel = FALSE ~ x0 + x1), d),
  vglm_sratio = function(f, d) VGAM::vglm(f, VGAM::sratio(parallel = TRUE), d),
  vglm_acat = function(f, d) VGAM::vglm(f, VGAM::acat(parallel = TRUE), d)
)

requests <- file("stdin", "r")
path <- ""
while (length(line <- readLines(requests, 1))) {
  request <- strsplit(line, "|", fixed = TRUE)[[1]]
  if (request[1] != path) {
    data <- read.csv(path <- request[1], stringsAsFactors = TRUE)
    data <- transform(data, chosen = y, y = ordered(y), g = factor(g))
  }
  s4 <- startsWith(request[3], "vglm")
  times <- c()
  while (sum(times) < seconds * (if (length(times) < 2) 6 else 1)) {  # a first run is often slow
    start <- Sys.time()
    cpu <- system.time(gcFirst = FALSE, {
      fit <- peers[[request[3]]](as.formula(request[2]), data)
      if (request[3] != "multinom") se <- sqrt(diag(if (s4) VGAM::vcov(fit) else vcov(fit)))
    })
    # Processor time comes in whole milliseconds, so the clock times the short runs.
    times <- c(times, min(as.numeric(Sys.time() - start, units = "secs"), sum(cpu[1:2]) + 0.002))
  }
  loglik <- if (s4) VGAM::logLik(fit) else logLik(fit)
  cat(min(times), format(as.numeric(loglik), digits = 15), "\n")
  flush(stdout())
}
