package provider

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/anthropics/anthropic-sdk-go/v2/bedrock"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"

	"github.com/gh-grippy/gh-grippy/llm"
)

const (
	bedrockKeyVariable = "AWS_BEARER_TOKEN_BEDROCK"
	bedrockURLVariable = "ANTHROPIC_BEDROCK_BASE_URL"
	bedrockKeyAdvice   = "sign in to AWS (AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY), or set " + bedrockKeyVariable
)

func openBedrock(ctx context.Context, c Config) (llm.Client, error) {
	// The SDK signs with the user's AWS identity whatever the address, and an
	// endpoint left over from another provider must not receive that.
	if c.Endpoint != "" || c.APIKeyEnv != "" {
		return nil, fmt.Errorf("%w: bedrock takes neither endpoint nor api_key_env; clear them, and use %s for another address", llm.ErrBadKey, bedrockURLVariable)
	}
	if err := requireModel(c); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	aws, err := awsconfig.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: read the AWS configuration: %w", llm.ErrBadKey, err)
	}
	if aws.Region == "" {
		return nil, fmt.Errorf("%w: set AWS_REGION to the region of your Bedrock models", llm.ErrUnreachable)
	}
	s, err := newServer(c, cmp.Or(os.Getenv(bedrockURLVariable), "https://bedrock-runtime."+aws.Region+".amazonaws.com"), "")
	if err != nil {
		return nil, err
	}
	s.keyAdvice = bedrockKeyAdvice
	s.advice = "check the network and AWS_REGION"
	s.key = os.Getenv(bedrockKeyVariable)
	if s.key == "" {
		credentials, err := aws.Credentials.Retrieve(ctx)
		if err != nil {
			return nil, fmt.Errorf("%w: %s", llm.ErrBadKey, bedrockKeyAdvice)
		}
		s.key = credentials.SessionToken // AWS quotes it when a signature is wrong
	}
	return openClaude(c, s, bedrock.WithConfig(aws))
}
