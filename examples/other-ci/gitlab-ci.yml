# GitLab CI through the CLI: a merge request gets a plan in its job log, and the default branch deploys.
# PLAN_KUBECONFIG and DEPLOY_KUBECONFIG are variables of the type File. Make the second one protected.
# The CLI has no gate and posts no comments. Turn on "Prevent outdated deployment jobs" in the project's
# settings, so that an older commit cannot deploy last.
default:
  image: node:24
  before_script:
    - npm install --global "git+https://github.com/OWNER/landfall.git#v1"

plan:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - landfall plan k8s/ --release shop --namespace shop --kubeconfig "$PLAN_KUBECONFIG"

deploy:
  stage: deploy
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  environment: production
  resource_group: production
  script:
    - landfall apply k8s/ --release shop --namespace shop --kubeconfig "$DEPLOY_KUBECONFIG" --rollback-on-failure

drift:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - landfall drift --release shop --namespace shop --kubeconfig "$PLAN_KUBECONFIG"
